"""Messages name a Python parameter in backticks. On the command line it becomes its flag."""

import re
from collections.abc import Collection

PARAMETER = re.compile(r"`([a-z_]+)(?:=([^`]+))?`")


def as_flags(message: str, parameters: Collection[str]) -> str:
    """`eta` becomes --eta, `header=False` --no-header, and `decimal=","` --decimal ,"""

    def flag(found: re.Match[str]) -> str:
        name, value = found.groups()
        if name not in parameters:
            return found[0]
        name = name.replace("_", "-")
        if value == "False":
            return f"--no-{name}"
        return f"--{name}" if value in (None, "True") else f"--{name} " + value.strip("\"'")

    return PARAMETER.sub(flag, message)
