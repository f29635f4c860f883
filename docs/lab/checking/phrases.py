"""What the checker says. Each entry is (English, Chinese)."""

LANGUAGES = ("en", "zh")

WORDS = {
    "right": ("right", "正确"),
    "wrong": ("WRONG", "错误"),
    "not_written": ("not written yet", "尚未完成"),
    "not_run": ("not run", "未运行"),
    "input": ("The smallest input that fails:", "出错的最小输入："),
    "yours": ("Your answer:", "你的答案："),
    "expected": ("purenb's answer:", "purenb 的答案："),
    "working": ("purenb's working:", "purenb 的计算过程："),
    "slip": ("Likely cause:", "可能的原因："),
    "step_printed": ("It printed:", "它打印了："),
    "not_loaded": ("The file could not be loaded.", "无法加载这个文件。"),
    "printed": ("Your file printed:", "你的文件打印了："),
    "total": ("{0} of {1} steps are right.", "共 {1} 步，{0} 步正确。"),
}

# What can happen when the file is loaded, or when a function is called.
PROBLEMS = {
    "returned": ("The answer is not purenb's.", "答案与 purenb 的不同。"),
    "raised": ("Python raised an error:", "Python 抛出了异常："),
    "exited": ("It calls exit. Remove that call:", "它调用了 exit，请删去这个调用："),
    "changed_arguments": (
        "It changes its arguments. Work on a copy. After the call they are:",
        "它修改了传入的参数，请在副本上操作。调用之后参数变成了：",
    ),
    "no_function": (
        "The file has no function with this name. Keep the names of naive_bayes.py.",
        "文件里没有这个名字的函数。请保留 naive_bayes.py 中的函数名。",
    ),
    "not_written": (
        "It calls a step that is not written yet:",
        "它调用了尚未完成的一步：",
    ),
    "timeout": (
        "It did not finish in time. Look for a loop that never ends. --seconds allows more time.",
        "没有在限定时间内结束。请检查是否有死循环。可以用 --seconds 放宽时间。",
    ),
    "died": ("Python stopped before it finished.", "还没有执行完，Python 进程就终止了。"),
}

# How to read purenb's working, where it does not show just what the step returns.
ONE_CLASS = (
    "This model has one class, so P(c) = 1, and the line `ln` is ln P(x|c).",
    "这个模型只有一个类别，P(c) = 1，所以 `ln` 一行就是 ln P(x|c)。",
)
SIGMA = (
    "The working shows σ, but your pairs hold σ².",
    "计算过程列出的是 σ，而你的每一对数中存的是 σ²。",
)
NOTES = {
    "categorical_log_likelihood": [ONE_CLASS],
    "train_gaussian": [SIGMA],
    "gaussian_log_likelihood": [ONE_CLASS, SIGMA],
    "multinomial_log_likelihood": [ONE_CLASS],
    "bernoulli_log_likelihood": [ONE_CLASS],
    "posterior": [
        (
            "The line `ln` is s_c. A very small P(x|c) is written as several equal factors.",
            "`ln` 一行就是 s_c。很小的 P(x|c) 写成了几个相等的因子之积。",
        )
    ],
}

SLIPS = {
    # Any step.
    "no_return": (
        "The function returns None. Add a `return`.",
        "函数返回了 None，请加上 `return`。",
    ),
    "shape": (
        "The answer has the wrong form. Compare its types, keys and lengths with purenb's.",
        "答案的形式不对。请对照 purenb 的答案，检查类型、键和长度。",
    ),
    "missing_keys": (
        "A key is missing. List every class, value or word, even one whose count is 0.",
        "缺少某些键。每个类别、取值或词都要列出，即使它的计数是 0。",
    ),
    "rounded": (
        "The numbers are nearly right. Do not round them, or add a small constant.",
        "数值接近但不相等。不要四舍五入，也不要另加一个小常数。",
    ),
    # Counting.
    "no_alpha": (
        "α is not used. Add it to each count, as in (7.19) and (7.20).",
        "没有用到 α。请按 (7.19) 和 (7.20) 给每个计数加上 α。",
    ),
    "alpha_is_1": (
        "α is always 1 in your code. Use the argument `alpha`.",
        "代码里的 α 固定为 1。请使用参数 `alpha`。",
    ),
    "wrong_n_classes": (
        "A wrong N. The denominator adds α·N, where N is the number of different classes.",
        "N 不对。分母要加 α·N，其中 N 是类别数。",
    ),
    "n_values_of_class": (
        "A wrong Nᵢ. Count the column's different values in all the rows, not only in class c.",
        "Nᵢ 不对。要在全部样本中数该属性的取值个数，而不只是在 c 类中。",
    ),
    "wrong_n_values": (
        "A wrong Nᵢ. The denominator adds α·Nᵢ, where column i has Nᵢ different values.",
        "Nᵢ 不对。分母要加 α·Nᵢ，其中 Nᵢ 是第 i 个属性的取值个数。",
    ),
    "all_rows": (
        "The denominator counts all the rows, |D|. Count only those of class c, |D_c|.",
        "分母用了全部样本数 |D|，应当用 c 类的样本数 |D_c|。",
    ),
    "wrong_vocabulary": (
        "A wrong Nᵢ. The denominator adds α·V. V counts the different words of all the texts.",
        "Nᵢ 不对。分母要加 α·V，其中 V 是全部文本中不同的词的个数。",
    ),
    "texts_for_words": (
        "The denominator counts the texts of class c. Count their words.",
        "分母用了 c 类的文本数，应当用 c 类的总词数。",
    ),
    "not_two_values": (
        "A wrong Nᵢ. A word is present or absent, so the denominator adds 2α.",
        "Nᵢ 不对。一个词只有出现和不出现两种情况，所以分母要加 2α。",
    ),
    "repeats_dropped": (
        "A repeated word is counted once. The multinomial model counts it every time.",
        "重复的词只算了一次。在多项式模型中，出现几次就算几次。",
    ),
    "repeats_counted": (
        "A repeated word is counted every time. The Bernoulli model counts it once in a text.",
        "重复的词算了多次。在伯努利模型中，一个词在一篇文本里只算一次。",
    ),
    # Gaussians.
    "n_minus_1": (
        "n − 1 for n. (7.13) divides by n, although the example in §7.3 divides by n − 1.",
        "把 n 写成了 n − 1。(7.13) 除以 n，虽然 §7.3 的例子除以 n − 1。",
    ),
    "sigma_returned": (
        "σ for σ². Return the variance, without taking its square root.",
        "把 σ² 写成了 σ。应当返回方差，不要开平方。",
    ),
    "sigma_and_n_minus_1": (
        "σ for σ², and n − 1 for n. Divide by n, and do not take the square root.",
        "把 σ² 写成了 σ，又把 n 写成了 n − 1。应当除以 n，并且不要开平方。",
    ),
    "sigma_for_variance": (
        "σ and σ² are mixed up. Each pair holds σ², and (7.18) needs 2σ² and √(2πσ²).",
        "混淆了 σ 与 σ²。每一对数中存的是 σ²，而 (7.18) 需要 2σ² 和 √(2πσ²)。",
    ),
    "brackets": (
        "Brackets are missing: `a / 2 * variance` multiplies by σ². Write `a / (2 * variance)`.",
        "少了括号：`a / 2 * variance` 是乘以 σ²。应写成 `a / (2 * variance)`。",
    ),
    "no_constant": (
        "All or part of the factor 1 / √(2πσ²) is missing.",
        "漏掉了因子 1 / √(2πσ²)，或它的一部分。",
    ),
    "far_row": (
        "Underflow. Far from μ, exp gives 0.0. Write the logarithm of (7.18) without exp.",
        "下溢。远离 μ 时 exp 的结果是 0.0。请直接写出 (7.18) 的对数，不要用 exp。",
    ),
    # Likelihoods.
    "no_logarithm": (
        "The logarithm is missing. Return the sum of the logarithms of the factors.",
        "没有取对数。应当返回各因子的对数之和。",
    ),
    "log_of_sum": (
        "This is the logarithm of a sum. Take each logarithm first, then add.",
        "这是和的对数。应当先分别取对数，再相加。",
    ),
    "wrong_base": (
        "The logarithm has the wrong base. Use math.log, which is ln.",
        "对数的底不对。请用 math.log，即自然对数 ln。",
    ),
    "underflow": (
        "Underflow. A product of many probabilities becomes 0.0. Add their logarithms instead.",
        "下溢。许多概率连乘会变成 0.0，应当改为把它们的对数相加。",
    ),
    "unknown_word": (
        "A word of the text is not in the table. Skip it.",
        "文本中有一个词不在表里，应当跳过它。",
    ),
    "absent_words": (
        "Absent words are forgotten. Each word of the table that the text lacks adds ln (1 − p).",
        "漏掉了未出现的词。表中有而文本中没有的每个词，都要加上 ln (1 − p)。",
    ),
    # The posterior and the decision.
    "no_prior": ("The prior is not used. Add ln P(c).", "没有用到先验概率，请加上 ln P(c)。"),
    "prior_not_logged": (
        "P(c) is added to a logarithm. Add ln P(c).",
        "把 P(c) 直接加到了对数上，应当加 ln P(c)。",
    ),
    "not_normalised": (
        "The posteriors do not add up to 1. Divide each by their sum.",
        "后验概率之和不是 1。请把每一项都除以总和。",
    ),
    "still_logarithms": (
        "These are logarithms. Return probabilities that add up to 1.",
        "返回的是对数。应当返回总和为 1 的概率。",
    ),
    "posterior_underflow": (
        "Underflow or overflow in exp. First subtract the largest s_c from every s_c.",
        "exp 发生了下溢或上溢。请先从每个 s_c 中减去最大的 s_c。",
    ),
    "order": (
        "Two dicts may list the classes in different orders. Look each class up by its key.",
        "两个字典中类别的顺序可能不同。请按键查找每个类别。",
    ),
    "loss_transposed": (
        "The loss is transposed. It is loss[decision][true class].",
        "损失矩阵转置了。应当是 loss[决策][真实类别]。",
    ),
    "greatest_risk": (
        "This is the decision of greatest risk. Take the least.",
        "选出的是风险最大的决策，应当选风险最小的。",
    ),
    "loss_ignored": (
        "This is the most probable class. Use the loss, as in (7.1).",
        "选出的是后验概率最大的类别。请按 (7.1) 把损失算进去。",
    ),
    "other_decision": (
        "A decision need not be a class. Try every key of `loss`.",
        "决策不一定是类别。请考虑 `loss` 的每一个键。",
    ),
}
