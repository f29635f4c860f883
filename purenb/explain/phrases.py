"""Every phrase of the working, the summaries and the pictures, in English and in Chinese.

The Chinese terms are those of 周志华's 机器学习. {0}, {1}, ... stand for figures and names.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..errors import show

LANGUAGES = ("en", "zh")
LANGUAGE = ContextVar("language", default="en")

CHINESE = {
    # Titles.
    "{0}: the working for one row": "{0}：单个样本的计算过程",
    "{0}: {1} in {2}": "{0}：{1}，{2}",
    "{0}: {1}": "{0}：{1}",
    "GaussianNB": "高斯朴素贝叶斯",
    "GaussianBayes": "高斯贝叶斯分类器",
    "CategoricalNB": "朴素贝叶斯（离散属性）",
    "MultinomialNB": "多项式朴素贝叶斯",
    "BernoulliNB": "伯努利朴素贝叶斯",
    "TextNB": "朴素贝叶斯（文本）",
    "MixedNB": "朴素贝叶斯",
    "ComplementNB": "补集朴素贝叶斯",
    "AODE": "平均独依赖估计",
    "TAN": "树增强朴素贝叶斯",
    "Binned": "分箱后的分类器",
    "Calibrated": "校准后的分类器",
    "AutoBayes": "自动选择的贝叶斯分类器",
    "BayesClassifier": "贝叶斯分类器",
    "MinimumRisk": "最小风险决策",
    "Bayes decision": "贝叶斯决策",
    # Things that are counted.
    "row": "个样本",
    "class": "个类别",
    "input": "项输入",
    "other factor": "个其他因子",
    "absent word": "个未出现的词",
    "more column": "个属性",
    "less probable class": "个后验概率更小的类别",
    "riskier decision": "个风险更大的决策",
    "And {0}.": "另有 {0}。",
    "and {0}": "另有 {0}",
    "{0} and {1} more": "{0} 及其他 {1} 项",
    ", ": "、",
    # The factors.
    "Prior": "先验概率",
    "P(c) as given": "P(c) 为给定值",
    "P(c) = 1/N for N classes": "共 N 个类别，P(c) = 1/N",
    "Conditionals": "类条件概率",
    "P(x|c) as given": "P(x|c) 为给定值",
    "Words": "词的类条件概率",
    "P(w|c) = w's count in c / words in c": "P(w|c) = w 在 c 类中的次数 / c 类的总词数",
    "P(w|c) = (w's count in c + α) / (words in c + α × vocabulary)": (
        "P(w|c) = (w 在 c 类中的次数 + α) / (c 类的总词数 + α × 词表大小)"
    ),
    "Present or absent": "出现与否的类条件概率",
    "Densities": "类条件概率密度",
    "Density": "类条件概率密度",
    "Distributions": "类条件分布",
    "p(xᵢ|c), from each class's distribution": "p(xᵢ|c) 由各类别的分布给出",
    "the complement model uses none": "补集模型不使用先验概率",
    "1 / P(w|not c)": "1 / P(w|非 c)",
    "Conditionals with a parent": "给定父属性的类条件概率",
    "{0} (summed over all values of {1})": "{0}（对 {1} 求和）",
    "Each parent in turn": "依次以每个属性为超父",
    "parent {0}": "超父 {0}",
    "sum": "求和",
    "mean": "平均",
    "P(x|c) = mean / P(c)": "P(x|c) = 平均 / P(c)",
    "The temperature is T = {0}.": "温度 T = {0}。",
    "The rest": "其余因子",
    "the weaker factors, multiplied together": "较弱因子的乘积",
    "favours": "倾向于",
    "neither": "无倾向",
    "no rows": "无样本",
    "{0}, but no rows: 0": "{0}，但无样本，取 0",
    "0/0, taken as {0}": "0/0，取 {0}",
    "the row": "该样本",
    "{0} ({1} times)": "{0}（{1} 次）",
    "{0} absent": "{0} 未出现",
    "μ for {0} = {1}": "{0} 的均值 μ（样本取值 {1}）",
    "Σ, row {0}": "Σ（{0} 所在行）",
    "poisson": "泊松分布",
    "rate": "λ",
    "μ is {0}. {1} is {2}, divided by {3} (ddof={4}).": "μ 由{0} 估计。{1} 由{2} 估计，分母为 {3}。",
    "It is smoothed with var_smoothing={0}.": "方差平滑系数为 {0}。",
    "It is shrunk with reg_param={0}.": "协方差正则化系数为 {0}。",
    "All N classes share one Σ, from the rows of all of them.": "N 个类别共用一个 Σ，由全部样本估计。",
    "A word that occurs n times enters the product as P(w|c)ⁿ.": "出现 n 次的词以 P(w|c)ⁿ 计入乘积。",
    "The last column compares the two leading classes, {0} and {1}.": (
        "最后一列比较后验概率最大的两个类别：{0} 与 {1}。"
    ),
    "Skipped": "未参与计算的属性",
    "no evidence, so a factor of 1 in every class": "不提供证据，在各类别中的因子均为 1",
    "missing": "缺失",
    "never seen in training": "训练集中未出现",
    "constant in training": "训练集中取值不变",
    "no values in training": "训练集中没有取值",
    "no words": "不含任何词",
    # From the product to the decision.
    "Product": "联合概率",
    "exactly": "精确值",
    "Class {0} is ruled out by {1}.": "因 {1} 对应的因子为 0，排除类别 {0}。",
    "No posterior": "无后验概率",
    "Every class gives this row probability 0, so P(x) = 0 and 式21 (7.8) is 0/0.": (
        "该样本在每个类别下的概率都是 0，故 P(x) = 0，式21 (7.8) 成为 0/0。"
    ),
    "There is no decision. If counts are the cause, smooth them with alpha > 0 (7.20).": (
        "无法求后验概率，也无法决策。若由计数为 0 引起，可用拉普拉斯修正 (7.20)。"
    ),
    "Posterior": "后验概率",
    "from predict_proba": "由所用的分类器给出",
    "Other classes": "其他类别",
    "Risk": "条件风险",
    "decision": "决策",
    "loss × posterior": "损失 × 后验概率",
    "risk": "条件风险",
    "Decision": "判定结果",
    "the most probable class": "后验概率最大的类别",
    "the least risk": "条件风险最小的决策",
    "A tie goes to the first of {0}.": "{0} 并列，取第一个。",
    "Without the loss it would be {0}, the most probable class.": (
        "若不考虑损失，则判为后验概率最大的类别 {0}。"
    ),
    # Summaries.
    "The tables show the {0} classes with the largest priors.": "表中只列出先验概率最大的 {0} 个类别。",
    "Σ is too wide to show; it is in covariance_.": "Σ 太大，未列出。",
    "The ranking takes each column alone, without its correlations.": (
        "排序时单独考察每个属性，不计相关性。"
    ),
    "Tree": "最大带权生成树",
    "the links of greatest mutual information": "条件互信息最大的依赖关系",
    "column": "属性",
    "its parent": "父属性",
    "The other tables ignore the parents.": "其余各表不考虑父属性。",
    "Here P(c, x) stands for a score, which may be above 1.": "此处的 P(c, x) 是得分，可以大于 1。",
    "Candidates": "候选模型",
    "the tables are those of the heaviest": "上面的表属于权重最大的成员",
    "Weighted average": "加权平均",
    "member": "成员",
    "weight": "权重",
    "average": "加权平均",
    "with T = {0}": "温度 T = {0}",
    "The decision uses the last line. Below is the working of the first member.": (
        "按最后一行作决策。下面是第一个成员的计算过程。"
    ),
    "log loss": "对数损失",
    "Calibration": "概率校准",
    "Most telling": "最有区分力的取值",
    "the likelihood ratio P(xᵢ|a) / P(xᵢ|b)": "似然比 P(xᵢ|a) / P(xᵢ|b)",
    "ratio": "似然比",
    "a: most likely in": "a：似然最大的类别",
    "b: least likely in": "b：似然最小的类别",
    "A measurement is taken at the class mean where its ratio is largest.": (
        "连续属性：在各类均值处计算似然比，取最大者。"
    ),
    "These are {0} of {1} features; the tables are cut too.": (
        "共 {1} 项，此处列出 {0} 项；上面的表也有删节。"
    ),
    "Each column gives only its first few, so that others can be seen.": "每个属性只列出前几项。",
    # Pictures.
    "the bars are those of the heaviest member": "图中各条来自权重最大的成员",
    "It follows the weighted average, not the posterior of this one member.": (
        "判定依据的是加权平均，而不是这一个成员的后验概率。"
    ),
    "Decision of least risk": "条件风险最小的决策",
    "No decision": "无法决策",
    "Every class gives this row probability 0.": "该样本在每个类别下的概率都是 0。",
    "{0} skipped": "{0}未使用",
    "prior": "先验概率",
    "all together": "合计",
    "ratio between the two classes (log scale)": "两个类别之比（对数刻度）",
    "← favours {0}": "← 倾向于 {0}",
    "favours {0} →": "倾向于 {0} →",
    "{0} in each class": "{0} 在各类别中的分布",
    "some of its values": "部分取值",
    "the {0} most telling of {1} words": "{1} 个词中最有区分力的 {0} 个",
    "the {0} most telling of {1} values": "{1} 个取值中最有区分力的 {0} 个",
    "density p(x|c)": "类条件概率密度 p(x|c)",
    "probability P(x|c)": "类条件概率 P(x|c)",
    "Decision regions over {0} and {1}": "{0} 与 {1} 平面上的决策区域",
    "2σ from the mean": "距均值 2σ",
    "white: every class has density 0": "白色：各类别的密度都为 0",
    "boundary without the loss": "不考虑损失时的决策边界",
    "{0} of {1} rows are drawn": "共 {1} 个样本，画出 {0} 个",
    "The decision on {0}": "基于属性 {0} 的贝叶斯决策",
    "Bayes error of this column: {0}": "该属性上的贝叶斯错误率：{0}",
    "Bayes risk of this column: {0}": "该属性上的贝叶斯风险：{0}",
    "Thresholds: {0}": "决策阈值：{0}",
    "No threshold: the decision is the same everywhere": "没有决策阈值：处处作同一决策",
    "Decide {0} where the left side is above 0, and {1} where it is below.": "左边大于 0 时判为 {0}，小于 0 时判为 {1}。",
    "From left to right, decide {0}.": "从左到右依次判为 {0}。",
    "In {0}, 1 stands for {1} and 0 for {2}.": "在 {0} 中，1 表示 {1}，0 表示 {2}。",
    "the curves go on beyond this range": "曲线在此范围之外仍有延伸",
    "; ": "；",
    "shaded: the losses": "阴影：产生损失的部分",
    "decide {0}": "判为 {0}",
    "shaded: the errors": "阴影：判错的部分",
}


def checked_language(lang: str) -> str:
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be 'en' or 'zh', not {show(lang)}")
    return lang


@contextmanager
def language(lang: str) -> Iterator[None]:
    """Inside this block, `say` speaks the given language."""
    token = LANGUAGE.set(checked_language(lang))
    try:
        yield
    finally:
        LANGUAGE.reset(token)


def say(english: str, *values: object) -> str:
    """The phrase in the current language, with the values filled in."""
    text = CHINESE.get(english, english) if LANGUAGE.get() == "zh" else english
    return text.format(*values) if values else text
