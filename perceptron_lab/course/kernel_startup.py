"""Run as each kernel of the launcher's JupyterLab starts, before a lesson's first cell."""

try:
    from perceptron_lab.course.kernel import advise_on_errors
except ImportError:  # some other Python, started from the same JupyterLab
    pass
else:
    advise_on_errors()
    del advise_on_errors
