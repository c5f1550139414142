# The R entrants. Prints the best time in seconds, and then the answer.
# Usage: Rscript peers.R itemsets MATRIX LEAST
#        Rscript peers.R pipeline|pairs CSV STOP_LIST LEAST PHI [CONFIDENCE]
suppressMessages({
  library(arules)
  library(Matrix)
})
given <- commandArgs(trailingOnly = TRUE)
quiet <- list(verbose = FALSE)

best_of <- function(runs, work) {
  seconds <- Inf
  for (run in seq_len(runs)) {
    start <- as.numeric(Sys.time())
    result <- work()
    seconds <- min(seconds, as.numeric(Sys.time()) - start)
  }
  list(seconds = seconds, result = result)
}

thresholds <- function(least, baskets, ...) {
  list(support = (least - 0.5) / length(baskets), maxlen = 30, ...)
}

itemsets <- function(path, least) {
  baskets <- as(as(t(readMM(path)), "CsparseMatrix"), "transactions")
  wanted <- thresholds(as.numeric(least), baskets)
  levelwise <- c(wanted, target = "frequent", maxtime = 0)
  runs <- list(
    best_of(2, function() eclat(baskets, wanted, quiet)),
    best_of(2, function() apriori(baskets, levelwise, control = quiet))
  )
  found <- runs[[1]]$result
  counts <- as.numeric(quality(found)$count)
  c(min(sapply(runs, `[[`, "seconds")), length(counts), sum(counts), sum(counts * size(found)))
}

read_words <- function(path, stop_list) {
  rows <- read.csv(path, colClasses = "character", na.strings = character(), encoding = "UTF-8")
  rows$id <- seq_len(nrow(rows))
  rows$text <- gsub("\u2019", "'", rows$text, fixed = TRUE)
  words <- tidytext::unnest_tokens(rows, word, text)
  list(total = nrow(rows), words = words[!words$word %in% readLines(stop_list), ])
}

frequent <- function(corpus, least) {
  dplyr::distinct(corpus$words, id, word) |> dplyr::add_count(word) |> dplyr::filter(n >= least)
}

# widyr leaves documents without words out of N, so each is given an empty word.
correlations <- function(held, total, phi) {
  dplyr::bind_rows(held, data.frame(id = seq_len(total), word = "")) |>
    widyr::pairwise_cor(word, id, upper = FALSE) |>
    dplyr::filter(item1 != "", item2 != "", correlation >= phi)
}

pipeline <- function(path, stop_list, least, phi, confidence) {
  least <- as.numeric(least)
  run <- best_of(2, function() {
    corpus <- read_words(path, stop_list)
    held <- frequent(corpus, least)
    word <- factor(held$word)
    cells <- sparseMatrix(as.integer(word), held$id, dims = c(nlevels(word), corpus$total))
    baskets <- as(cells, "transactions")
    wanted <- thresholds(least, baskets, confidence = as.numeric(confidence), minlen = 2)
    list(
      quality(apriori(baskets, wanted, control = quiet))$count,
      correlations(held, corpus$total, as.numeric(phi))$correlation,
      tidytext::bind_tf_idf(dplyr::count(corpus$words, group, word), word, group, n)$tf_idf
    )
  })
  c(run$seconds, sapply(run$result, function(column) c(length(column), sum(column))))
}

pairs <- function(path, stop_list, least, phi) {
  corpus <- read_words(path, stop_list)
  held <- frequent(corpus, as.numeric(least))
  run <- best_of(2, function() correlations(held, corpus$total, as.numeric(phi))$correlation)
  c(run$seconds, length(run$result), sum(run$result))
}

invisible(suppressMessages(stringi::stri_locale_set("en_US"))) # or words split at full stops
cat(sprintf("%.17g", suppressWarnings(do.call(given[1], as.list(given[-1])))), "\n")
