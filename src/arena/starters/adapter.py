#!/usr/bin/env python3
"""Plays a Kaggle ConnectX agent file, unchanged, in connect4's arena:

    connect4 match "cmd:python3 adapter.py agent.py" random
"""
import json
import os
import sys


class Fields(dict):
    """Agents read both obs.board and obs["board"]."""

    def __init__(self, **fields):
        super().__init__(fields)
        self.__dict__ = self


def load_agent(path):
    """Kaggle takes the last callable name that the file defines, whatever it is called."""
    sys.path.append(os.path.dirname(os.path.abspath(path)))
    names = {}
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), names)
    callables = [value for value in names.values() if callable(value)]
    if not callables:
        sys.exit(f"{path} defines no function to play with")
    return callables[-1]


def main():
    if len(sys.argv) != 2:
        sys.exit("usage: python3 adapter.py agent.py")
    path = sys.argv[1]

    # Whatever the agent prints, even from C code or a child process, goes to standard error.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    agent = load_agent(path)
    wanted = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2
    for line in sys.stdin:
        turn = json.loads(line)
        seconds = turn["time_ms"] / 1000
        observation = Fields(
            board=[cell for row in turn["board"] for cell in row],
            mark=turn["you"],
            step=len(turn["moves"]),
            remainingOverageTime=0,
        )
        configuration = Fields(
            columns=turn["columns"],
            rows=turn["rows"],
            inarow=turn["connect"],
            actTimeout=seconds,
            timeout=seconds,
            agentTimeout=60,
            episodeSteps=1000,
            runTimeout=1200,
            __raw_path__=path,
        )
        column = agent(*[observation, configuration][:wanted])
        print(int(column) + 1, file=replies, flush=True)  # Kaggle counts columns from 0


main()
