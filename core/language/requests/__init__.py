"""From what people ask for to typed requests. `values` has the types, `reader` finds them in words."""
