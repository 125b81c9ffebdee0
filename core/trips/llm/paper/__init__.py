"""The paper's system: a model is the manager, each planner and the aggregator, and nothing corrects it."""
