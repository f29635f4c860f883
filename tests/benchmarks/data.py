"""Seeded inputs. The text and category jobs use real files instead, if given their folder."""

import csv
import gzip
import json
import random
from itertools import accumulate
from string import ascii_lowercase


def measurements(n, width=30, classes=2, seed=0):
    rng = random.Random(seed)
    y = [rng.randrange(classes) for _ in range(n)]
    return [[rng.gauss(0.2 * c + j, 1 + j % 3) for j in range(width)] for c in y], y


def counts(n, width=30, classes=2, seed=0):
    rng = random.Random(seed)
    y = [rng.randrange(classes) for _ in range(n)]
    tops = [[3 + (j + c) % 3 for j in range(width)] for c in range(classes)]
    return [[rng.randrange(t) if rng.random() < 0.3 else 0 for t in tops[c]] for c in y], y


def categories(n, width=22, classes=2, seed=0):
    rng = random.Random(seed)
    y = [rng.randrange(classes) for _ in range(n)]
    return [[rng.choice("abcdefg"[: 3 + (j + c) % 4]) for j in range(width)] for c in y], y


def messages(n, vocabulary=9000, classes=2, seed=0):
    """Words drawn by Zipf's law, each class with its own favourites."""
    rng = random.Random(seed)
    words = ["".join(rng.choices(ascii_lowercase, k=rng.randint(3, 8))) for _ in range(vocabulary)]
    zipf = list(accumulate(1 / rank for rank in range(1, vocabulary + 1)))
    ranked = [words[c:] + words[:c] for c in range(classes)]
    y = [rng.randrange(classes) for _ in range(n)]
    drawn = (rng.choices(ranked[c], cum_weights=zipf, k=rng.randint(4, 28)) for c in y)
    return [" ".join(text).capitalize() + "." for text in drawn], y


def mixed(n, width=12, classes=2, seed=0):
    numbers, y = measurements(n, width // 2, classes, seed)
    words, _ = categories(n, width - width // 2, classes, seed)
    return [[round(x, 3) for x in a] + b for a, b in zip(numbers, words)], y


def write_csv(path, X, y):
    with open(path, "w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*(f"c{j}" for j in range(len(X[0]))), "label"])
        writer.writerows([*row, f"class{c}"] for row, c in zip(X, y))


def other_forms(path):
    """A CSV file of `mixed` rows, as gzip, as aligned columns, as JSON Lines and as ARFF."""
    text = path.read_text()
    header, *lines = text.splitlines()
    names = header.split(",")
    types = ["real"] * 6 + ["{a,b,c,d,e,f,g}"] * 6 + ["{class0,class1}"]
    declared = [f"@attribute {name} {kind}" for name, kind in zip(names, types)]
    contents = {
        ".gz": gzip.compress(text.encode(), 1),
        ".txt": text.replace(",", "  ").encode(),
        ".jsonl": "\n".join(json.dumps(dict(zip(names, x.split(",")))) for x in lines).encode(),
        ".arff": "\n".join(["@relation r", *declared, "@data", *lines]).encode(),
    }
    for suffix, content in contents.items():
        path.with_suffix(suffix).write_bytes(content)
    return list(map(path.with_suffix, contents))


def write_arff(path, X, y):
    """Of categories, where ? is missing."""
    columns = [sorted(set(column) - {"?"}) for column in [*zip(*X), y]]
    header = [f"@attribute c{j} {{{','.join(values)}}}" for j, values in enumerate(columns)]
    rows = [",".join([*row, c]) for row, c in zip(X, y)]
    path.write_text("\n".join(["@relation r", *header, "@data", *rows, ""]))


def sms(folder):
    if folder is None:
        return messages(5574)
    lines = (folder / "SMSSpamCollection").read_text(encoding="utf-8").rstrip("\n").split("\n")
    y, X = zip(*(line.split("\t", 1) for line in lines))
    return list(X), list(y)


def mushrooms(folder):
    if folder is None:
        return categories(8124)
    rows = [line.split(",") for line in (folder / "agaricus-lepiota.data").read_text().split()]
    return [row[1:] for row in rows], [row[0] for row in rows]
