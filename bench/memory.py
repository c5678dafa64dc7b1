"""The peak memory of a fresh process, as Linux reports it."""

import subprocess
import sys

PREAMBLE = """
import re, sys, corrfast as cf
def peak(): return re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
"""


def peak_megabytes(program, *arguments):
    """The values of `peak()` that the program prints."""
    command = [sys.executable, "-c", PREAMBLE + program, *map(str, arguments)]
    return [int(kilobytes) / 1024 for kilobytes in subprocess.check_output(command).split()]
