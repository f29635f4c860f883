"""AODE, TAN, the complement weights, the wrappers and EM."""

from collections import Counter
from functools import partial
from itertools import combinations, product

import pytest
import sympy
from hypothesis import strategies as st

import purenb
from purenb.classifiers.folds import cross_validate, folds
from purenb.inputs.source import Chunk, Source
from purenb.maths.averaging import em_step
from purenb.maths.calibration import best_temperature
from purenb.maths.dependence import conditional_mutual_information, maximum_spanning_tree

from ....checker import evaluate
from ....formulas import averaging, complement, smoothing
from ....formulas.symbols import K, M, N, V, i, m, n, v
from .. import reference
from ..pairs import aode_joint, information, values_in
from ..reference import Frequencies
from ..tools import COVERED, assert_close, bridge, copies, distributions, for_each, stated, table
from .compare import Expected, classifier, fitted, logs
from .sample import CLASSES, WORDS, Draw, Sample


def related_rows(draw):
    """Column 2 tends to follow column 0, and column 1 to follow column 2."""

    def row(k):
        first = draw.randrange(3)
        third = (first + k) % 3 if draw.random() < 0.9 else 0
        return [first, draw.gap(third % 2 if draw.random() < 0.8 else 1), draw.gap(third)]

    sample = draw.rows(row, (9, 8, 10))
    sample.queries += [[1, 0, None], [None, 1, 2], [7, 1, 0], [None, 1, None]]
    return sample


@classifier("AODE", {}, {"alpha": [1, 5, 0.5]}, keys=["aode", "aode-parent", "aode-child"])
def test_aode(draw, options):
    sample = related_rows(draw)
    return Expected(
        sample.models(lambda: purenb.AODE(**options)),
        sample.queries,
        lambda row: aode_joint(sample.by_class, row, options.get("alpha", 1)),
    )


def test_which_cells_may_be_a_parent():
    """In column 0, p has 3 rows, in two classes, and q has 2. Class c never has p."""
    by_class = [[["p", 0], ["p", 1], ["q", 0]], [["p", 1], ["r", 1]], [["q", 1], ["r", 0]]]
    X, y = zip(*((row, c) for c, rows in zip(CLASSES, by_class) for row in rows))
    for options, query, parents in [
        ({"min_count": 3}, ["p", 1], [0, 1]),
        ({"min_count": 3}, ["q", 1], [1]),
        ({"parents": [0]}, ["p", 1], [0]),
    ]:
        [found] = purenb.AODE(**options).fit(X, y).predict_joint_log_proba([query])
        assert_close(found, logs(aode_joint(by_class, query, only=parents)))
    tables = [
        Frequencies([[x[j] for x in rows] for rows in by_class], a) for j, a in [(0, 1), (1, 5)]
    ]
    naive = reference.joint(
        reference.prior(by_class, {}), *map(Frequencies.categorical, tables, ["q", 1])
    )
    without_parents = purenb.AODE(alpha=[1, 5], min_count=9).fit(X, y)
    assert_close(without_parents.predict_joint_log_proba([["q", 1]]), [logs(naive)])


def test_the_conditional_mutual_information():
    by_class = related_rows(Draw(1)).by_class
    for a, b in combinations(range(3), 2):
        pairs = [
            Counter((x[a], x[b]) for x in rows if None not in (x[a], x[b])) for rows in by_class
        ]
        assert_close(conditional_mutual_information(pairs), information(by_class, a, b))


def test_no_tree_is_heavier_than_the_one_found():
    """Each way to give nodes 1 to 4 a parent is a tree, if every node leads to node 0."""

    def is_tree(parents):
        reached = {0}
        for _ in parents:
            reached |= {j for j in parents if parents[j] in reached}
        return len(reached) == 5

    every = (dict(enumerate(parents, 1)) for parents in product(range(5), repeat=4))
    trees = list(filter(is_tree, every))
    for draw in map(Draw, range(5)):
        weight = {frozenset(pair): draw.random() for pair in combinations(range(5), 2)}
        matrix = [[weight.get(frozenset((a, b)), 0) for a in range(5)] for b in range(5)]
        best = max(trees, key=lambda tree: sum(matrix[j][tree[j]] for j in tree))
        assert maximum_spanning_tree(matrix) == {0: None, **best}


def best_tree(by_class):
    """Three columns have three trees. The best leaves out the link of least information."""
    weakest = min(combinations(range(3), 2), key=lambda pair: float(information(by_class, *pair)))
    trees = {(0, 1): {1: 2, 2: 0}, (0, 2): {1: 0, 2: 1}, (1, 2): {1: 0, 2: 0}}
    return {0: None, **trees[weakest]}


def tan_joint(by_class, query, alpha=1):
    """P(c, x) is added up over every value of each cell that is missing or was never seen."""
    parents, seen = best_tree(by_class), [values_in(by_class, j) for j in range(3)]

    def given_parent(x, j):
        a = parents[j]
        groups = [[row for row in rows if a is None or row[a] == x[a]] for rows in by_class]
        cells = [[row[j] for row in rows if row[j] is not None] for rows in groups]
        return Frequencies(cells, reference.alphas({"alpha": alpha}, 3)[j], seen[j]).categorical(
            x[j]
        )

    prior = reference.prior(by_class, {})
    rows = product(*([cell] if cell in own else own for cell, own in zip(query, seen)))
    joints = [reference.joint(prior, *(given_parent(x, j) for j in range(3))) for x in rows]
    return list(map(sum, zip(*joints)))


@classifier("TAN", {}, {"alpha": [1, 5, 0.5]}, keys=["tan"])
def test_tan(draw, options):
    sample = related_rows(draw)
    return Expected(
        sample.models(lambda: purenb.TAN(**options)),
        sample.queries,
        lambda row: tan_joint(sample.by_class, row, options.get("alpha", 1)),
        {"parents_": best_tree(sample.by_class)},
    )


@pytest.mark.parametrize(("kind", "paired"), [(purenb.AODE, aode_joint), (purenb.TAN, tan_joint)])
def test_a_column_outside_the_pairs_is_one_more_factor(kind, paired):
    """It comes first, so the αs of the other columns are not at their places among the pairs."""
    draw = Draw(0)
    sample = related_rows(draw)
    texts = [" ".join(draw.choices(WORDS, k=3)) for _ in sample.X]
    words = reference.word_frequencies(
        [[t for t, y in zip(texts, sample.y) if y == c] for c in CLASSES], 3
    )
    model = kind(alpha=[3, 1, 5, 0.5], kinds={0: "text"})
    model.fit([[text, *row] for text, row in zip(texts, sample.X)], sample.y)
    joints = paired(sample.by_class, [1, 0, 2], [1, 5, 0.5])
    expected = reference.joint(joints, words.multinomial(["win", "now"]))
    assert_close(model.predict_joint_log_proba([["win now", 1, 0, 2]]), [logs(expected)])


@classifier(
    "ComplementNB", {}, {"alpha": 0.5}, {"alpha": [3, 0.5, 2], "norm": True}, keys=["complement"]
)
def test_complement(draw, options):
    sample = draw.rows(
        lambda k: [draw.randrange(1 + 2 * k), draw.randrange(5 - k), draw.randrange(3)]
    )
    counts = [list(map(sum, zip(*rows))) for rows in sample.by_class]
    values = {
        K: 3,
        V: 3,
        complement.count: counts,
        smoothing.alpha_of: reference.alphas(options, 3),
    }
    weights = [for_each(v, complement.weight(i, v), {**values, i: c}) for c in range(3)]
    totals = [sum(own) if "norm" in options else 1 for own in weights]

    def joint(row):
        scores = [
            evaluate(complement.score(i), {**values, complement.occurs: row, i: c})
            for c in range(3)
        ]
        return [sympy.exp(score / total).evalf(40) for score, total in zip(scores, totals)]

    scaled = [[weight / total for weight in own] for own, total in zip(weights, totals)]
    models = sample.models(lambda: purenb.ComplementNB(**options))
    if "norm" not in options:  # a list of αs needs rows of a fixed width
        sparse = [{j: n for j, n in enumerate(row) if n} for row in sample.X]
        mapped = purenb.ComplementNB(**options).fit(sparse, sample.y, sample.weights)
        assert not counts[0][0] and mapped.n_features_in_ == 3  # class a has no entry for word 0
        assert_close(mapped.feature_log_prob_, scaled)
    return Expected(models, sample.queries, joint, {"feature_log_prob_": scaled})


@classifier("Binned")
def test_binned(draw, options):
    """18 different measurements in 3 ranges: each edge is midway between two groups of 6."""
    weights, draw.weighted = [2] * 18 if draw.weighted else None, False
    drawn = draw.rows(lambda k: [k + 2 * draw.random()])
    sample = Sample(drawn.X, drawn.y, weights, drawn.queries)
    x = sorted(cell for [cell] in sample.X)
    edges = [(x[5] + x[6]) / 2, (x[11] + x[12]) / 2]

    def range_of(cell):
        return sum(cell > edge for edge in edges)

    table = Frequencies([list(map(range_of, cells)) for cells in sample.column(0)], 1)
    expected = fitted(
        purenb.CategoricalNB,
        sample,
        {},
        lambda row: [table.categorical(range_of(row[0]))],
        [[edges[0]], [-9], [9]],
        edges_={0: edges},
    )
    return expected._replace(
        models=[purenb.Binned(purenb.MixedNB(), 3).fit(sample.X, sample.y, weights)]
    )


@classifier("Calibrated", keys=["temperature"])
def test_calibrated(draw, options):
    sample = related_rows(draw)
    model = purenb.Calibrated(purenb.AODE()).fit(sample.X, sample.y, sample.weights)
    assert abs(model.temperature_ - 1) > 0.05
    return Expected(
        [model],
        sample.queries,
        lambda row: aode_joint(sample.by_class, row),
        temperature=model.temperature_,
    )


def test_the_temperature_has_the_least_loss():
    """The loss is −Σ w ln P_T(true class|x), plus (ln T)²/2 from the prior on ln T."""
    joints, truths, weights = [[90, 9, 1], [1, 1, 98], [5, 90, 5]], [0, 1, 1], [4, 1, 2]

    def loss(T):
        true = [reference.tempered(joint, T)[c] for joint, c in zip(joints, truths)]
        return sympy.log(T) ** 2 / 2 - sum(w * sympy.log(p) for w, p in zip(weights, true))

    logs = [[float(sympy.log(n / 100)) for n in joint] for joint in joints]
    T = best_temperature(list(zip(logs, truths)), weights)
    assert loss(T) < min(loss(T * 1.03), loss(T / 1.03))


@pytest.mark.parametrize("weights", [[1, 2, 7, 12] * 3, [0.5, 1.5, 0.25, 2] * 3])
def test_the_temperature_is_scored_on_rows_that_were_left_out(weights):
    X = [[x] for x in "ppqpqqqpqqpp"]
    sample = Chunk(Source(X), range(12), X, [*"aaaabbbbcccc"], weights)
    splits = list(folds(sample))
    unit = 1 if min(weights) >= 1 else sum(weights) / len(weights)

    def weight_of_each(rows, labels, weights, scale=1):
        """{(class, value): its weight}."""
        return sum(
            (Counter({(c, x): w * scale}) for [x], c, w in zip(rows, labels, weights)), Counter()
        )

    rests = [weight_of_each(*rest[2:]) for rest, _ in splits]
    tests = [weight_of_each(*test[2:], unit) for _, test in splits]
    whole = pytest.approx(weight_of_each(*sample[2:]))
    assert sum(tests, Counter()) == whole and all(a + b == whole for a, b in zip(rests, tests))

    cases = []  # each left-out row's joints, its class and its weight
    for rest, test in zip(rests, tests):
        counts = [[rest[c, x] for x in "pq"] for c in CLASSES]
        prior, given = (
            reference.smoothed([*map(sum, counts)], 0),
            [reference.smoothed(own, 1) for own in counts],
        )
        for (c, x), weight in test.items():
            factor = [p["pq".index(x)] for p in given]
            cases.append((reference.joint(prior, factor), CLASSES.index(c), weight))

    def loss(T):
        return -sum(w * sympy.log(reference.tempered(joint, T)[c]) for joint, c, w in cases)

    trial = cross_validate(purenb.CategoricalNB, splits)
    T = trial.temperature
    assert_close(trial.loss, loss(T) / sum(weights), 1e-9)
    here, *around = (loss(t) / unit + sympy.log(t) ** 2 / 2 for t in (T, T * 1.03, T / 1.03))
    assert here < min(around)


def naive_joint(by_class, query, alpha=1):
    columns = [[[x[j] for x in rows if x[j] is not None] for rows in by_class] for j in range(3)]
    factors = [Frequencies(cells, alpha).categorical(cell) for cells, cell in zip(columns, query)]
    return reference.joint(reference.prior(by_class, {}), *factors)


@classifier("AutoBayes", keys=["average"])
def test_auto(draw, options):
    """Each member has its own temperature, and their weighted average has one more."""
    sample = related_rows(draw)
    model = purenb.AutoBayes(kinds=dict.fromkeys(range(3), "categorical"))
    model.fit(sample.X, sample.y, sample.weights)
    assert len(model.weights_) > 1 and abs(model.last_temperature_ - 1) > 0.02
    assert_close(sum(model.weights_.values()), 1)
    joints = {"MixedNB()": naive_joint, "AODE()": aode_joint, "TAN()": tan_joint}
    joints["AODE(alpha=0.1)"] = partial(aode_joint, alpha=0.1)

    def average(row):
        posteriors = [
            reference.tempered(joints[name](sample.by_class, row), member.temperature_)
            for name, member in model.members_.items()
        ]
        return reference.average(posteriors, list(model.weights_.values()))

    return Expected([model], sample.queries, average, temperature=model.last_temperature_)


@bridge("average-weights", examples=6)
def test_the_em_step_for_the_weights_of_an_average(data):
    weights, row_weights = data.draw(distributions(3, 1)), data.draw(table(st.integers(1, 3), 2))
    chances = data.draw(table(st.integers(1, 8).map(lambda count: count / 8), 2, 3))
    rows = copies(chances, row_weights)
    values = {N: len(rows), M: 3, averaging.w: weights, averaging.p: rows}
    share = averaging.E_STEP.claim.rhs
    values[averaging.q] = [for_each(m, share, {**values, n: row}) for row in range(len(rows))]
    expected = for_each(m, stated("average-weights"), values)
    assert_close(em_step(weights, chances, row_weights), expected)


COVERED.add("em")


def test_each_round_of_em_counts_a_row_in_every_class_by_its_posterior():
    draw, unlabelled = Draw(0), ["p", "q", "q", "s"]
    sample = draw.rows(lambda k: [draw.choice("pqrs"[k:])])
    table = Frequencies(sample.column(0), 1, "pqrs")
    X, y = sample.X + [[x] for x in unlabelled], sample.y + [None] * len(unlabelled)
    counts = table.counts
    for rounds in 1, 2:
        prior = reference.smoothed(list(map(sum, counts)), 0)
        given = [dict(zip("pqrs", reference.smoothed(own, 1))) for own in counts]
        q = {x: reference.posterior(reference.joint(prior, [p[x] for p in given])) for x in "pqrs"}
        counts = [
            [n + unlabelled.count(x) * q[x][c] for x, n in zip("pqrs", table.counts[c])]
            for c in range(len(CLASSES))
        ]
        model = purenb.em(purenb.CategoricalNB(categories={0: [*"pqrs"]}), X, y, rounds=rounds)
        assert_close(model.category_count_, [counts])
