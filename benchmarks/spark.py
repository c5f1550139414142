"""A CSV file to its number of rules in PySpark: `python -m benchmarks.spark FILE OUTPUT`."""

import sys
from importlib import import_module
from pathlib import Path

from benchmarks.pipeline import CONFIDENCE, SUPPORT
from wordbasket.analytics.text.language import language_of


def count_rules(path: str) -> int:
    """Less work than ours: no lemmas, phrases, negation or measures but confidence and lift."""
    sql, feature, fpm = map(import_module, ("pyspark.sql", "pyspark.ml.feature", "pyspark.ml.fpm"))
    options = {"spark.driver.memory": "16g", "spark.driver.host": "127.0.0.1"}
    options |= {"spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false"}
    session = sql.SparkSession.builder.master("local[*]").config(map=options).getOrCreate()
    rows = session.read.csv(path, header=True, escape='"').fillna("")
    tokenizer = feature.RegexTokenizer(inputCol="text", outputCol="all", pattern=r"[^\p{L}']+")
    stop_words = sorted(language_of("en").stop_words)
    remover = feature.StopWordsRemover(inputCol="all", outputCol="kept", stopWords=stop_words)
    words = remover.transform(tokenizer.transform(rows))
    baskets = words.selectExpr("array_distinct(kept) AS items").cache()
    model = fpm.FPGrowth(minSupport=SUPPORT, minConfidence=CONFIDENCE).fit(baskets)
    return int(model.associationRules.count())


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(f"{count_rules(sys.argv[1]):,}")
