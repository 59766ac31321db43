"""Work for a worker, in a module that it can import quickly."""


def run_supplied(supplied):
    return supplied()()


def ignore_supplied(_):
    return "ignored"
