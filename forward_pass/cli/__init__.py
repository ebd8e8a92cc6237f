"""The `forward-pass` command, which shows or exports the lesson."""


class CommandError(Exception):
    """The command can't go on, for a reason that the message gives."""
