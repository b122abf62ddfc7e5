"""Plays both Python starters in real matches: starters.py CONNECT4 SCRATCH_FOLDER"""
import json
import os
import subprocess
import sys

connect4, scratch = sys.argv[1:]
os.chdir(scratch)

# It fills the rightmost open column, prints as it goes, and checks what Kaggle would have told it.
AGENT = """
import os
print("loading")

def agent(obs, config):
    raise AssertionError("only the last function is the agent")

def rightmost(obs, config):
    print("thinking")
    os.write(1, b"past Python's own streams\\n")
    assert (config.columns, config["rows"], config.inarow) == (8, 5, 4)
    assert len(obs.board) == 40 and obs["mark"] == 1 + obs.step % 2
    assert obs.step == sum(cell != 0 for cell in obs.board)
    assert obs.step == 0 or any(obs.board[-8:]), "the bottom row comes last"
    return max(column for column in range(8) if obs.board[column] == 0)
"""


def run(*arguments):
    return subprocess.run([connect4, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def games_of(command, *flags):
    games = json.loads(run("match", f"mine=cmd:{command}", "random", "--games", "10", "--json", *flags))["games"]
    assert len(games) == 10 and all(game["forfeit"] is None for game in games), games
    return games


files = {
    "bot.py": run("starter", "python"),
    "adapter.py": run("starter", "kaggle"),
    "agent.py": AGENT,
    "short.py": "def act(obs):\n    return obs.board.index(0)\n",
}
for name, text in files.items():
    with open(name, "w") as file:
        file.write(text)

games_of("python3 bot.py")
games_of("python3 adapter.py short.py")
assert games_of("python3 adapter.py agent.py", "--columns", "8", "--rows", "5")[0]["moves"][0] == 8
print("Both starters play.")
