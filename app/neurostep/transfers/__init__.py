"""Transfer functions, as curves to plot."""
