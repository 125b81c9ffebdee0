"""CP-SAT decides order and overlap for a set of jobs. The only code that imports OR-Tools: import it late."""
