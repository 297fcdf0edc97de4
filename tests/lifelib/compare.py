"""Compares apgcodes and censuses with python-lifelib. For development; CI does not run it.

Usage: python tests/lifelib/compare.py PATH_TO_LIFEBOARD [SOUPS]
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import lifelib

GENERATIONS = 30000
HISTORY = 30
WITHIN_TWO = "5o$5o$5o$5o$5o!"

program = sys.argv[1]
soups = int(sys.argv[2]) if len(sys.argv) > 2 else 200
tree = lifelib.load_rules("b3s23").lifetree(n_layers=1)


def lifeboard(*args, text=""):
    return subprocess.run([program, *args], input=text, capture_output=True, text=True, check=True).stdout


def repeats(pattern):
    return any(pattern[n].centre() == pattern.centre() for n in range(1, HISTORY + 1))


def lifelib_census(ash):
    """Objects are the pieces of the trail that the ash leaves. Those that fail alone are paired up."""
    trail = tree.pattern()
    for n in range(HISTORY):
        trail += ash[n]
    objects, needy = [], tree.pattern()
    for piece in trail.components():
        if repeats(piece & ash):
            objects.append(piece & ash)
        else:
            needy += piece
    objects += [piece & ash for piece in needy.components(halo=WITHIN_TWO)]
    return Counter(each.apgcode if repeats(each) else None for each in objects)


named = [line.split()[0] for line in (Path(__file__).parents[2] / "src/analysis/names.txt").open()]
codes, total, agreed = set(), 0, 0
for seed in range(soups):
    soup = lifeboard("run", "--random", "16x16", "--seed", str(seed), "--output", "-")
    rows = json.loads(lifeboard("census", "-", "--generations", str(GENERATIONS), "--json", text=soup))
    ours = Counter({row["apgcode"]: row["count"] for row in rows})
    theirs = lifelib_census(tree.pattern("".join(soup.splitlines()[2:]))[GENERATIONS])
    codes |= set(ours) - {None}
    total += sum(ours.values())
    agreed += ours == theirs
    if ours != theirs:
        print(f"seed {seed}: only here {dict(ours - theirs)}, only in lifelib {dict(theirs - ours)}", flush=True)

wrong = [code for code in codes | set(named) if tree.pattern(code).apgcode != code]
print(f"{agreed} of {soups} censuses agree; {total} objects of {len(codes)} kinds")
print(f"codes of those and of {len(named)} named objects that lifelib writes otherwise: {wrong}")
