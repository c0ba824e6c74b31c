import os
import random
import shutil

import pytest

from biookf.cache import database
from biookf.operations.bundle import Bundle
from tests.support import bokf, edge, git, replace_in, write_node

NAMES = ["A", "B", "C", "Paper"]


def answers(bundle):
    return [bokf(command, bundle, "--json").out for command in ("verify", "stats", "graph")]


def cold(bundle, place):
    shutil.rmtree(place, ignore_errors=True)
    return answers(
        Bundle(shutil.copytree(bundle.root, place, ignore=shutil.ignore_patterns(".bokf")))
    )


def meddle(bundle, dice):
    files = sorted(bundle.root.glob("knowledge/**/*.md"))
    action = dice.choice(
        ["write"] * 4 + ["raw", "commit", "checkout"] + ["move", "delete", "spoil"] * bool(files)
    )
    if action == "write":
        edges = [
            edge(
                dice.choice(["treats", "not_treats", "treated_by", "is_a"]), *dice.sample(NAMES, 2)
            )
            | dice.choice([{}, {"supporting_text": "A treats B well"}])
            for _ in range(dice.randrange(4))
        ]
        kind, keys = dice.choice(["Disease", "Publication"]), {"synonyms": dice.sample(NAMES, 1)}
        write_node(bundle, kind, dice.choice(NAMES), *edges, raw_source=["raw/a.md"], **keys)
    elif action == "raw":
        (bundle.root / "raw/a.md").write_text(dice.choice(["A treats B well.", "A treats C well."]))
    elif action == "commit":
        bokf("log-sync", bundle, "--summary", "step")
    elif action == "checkout":
        git(
            bundle.root,
            "checkout",
            dice.choice(git(bundle.root, "rev-list", "HEAD").split()),
            "--",
            ".",
        )
    elif action == "move":
        dice.choice(files).replace(bundle.root / f"knowledge/{dice.randrange(3)}.md")
    elif action == "delete":
        dice.choice(files).unlink()
    else:
        dice.choice(files).write_text("---\n: [")


@pytest.mark.parametrize("seed", range(4))
def test_cached_answers_equal_cold_ones(kb, tmp_path, seed):
    dice = random.Random(seed)
    for _ in range(12):
        meddle(kb, dice)
        meddle(kb, dice)
        assert answers(kb) == cold(kb, tmp_path / "cold")


def test_an_edit_that_keeps_size_and_time_is_seen(example):
    page = example.root / "knowledge/molecule/velmarimab.md"
    assert bokf("verify", example).code == 0
    status = page.stat()
    replace_in(page, "effect_size: 0.62", "effect_size: 0.63")
    os.utime(page, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert bokf("verify", example).code == 1


@pytest.mark.parametrize("damage", [lambda old: b"", lambda old: old[:9000] + b"\xff" * 90_000])
def test_a_damaged_cache_is_rebuilt_unasked(example, damage):
    expected = answers(example)
    for file in sorted((example.root / ".bokf/cache").glob("*.sqlite")):
        file.write_bytes(damage(file.read_bytes()))
        assert answers(example) == expected


def test_workers_fill_the_cache_as_one_process_does(example, tmp_path, monkeypatch):
    expected = answers(example)
    monkeypatch.setattr(database, "_PARALLEL_FROM", 1)
    monkeypatch.setattr(database, "_BATCH", 2)
    assert cold(example, tmp_path / "cold") == expected
