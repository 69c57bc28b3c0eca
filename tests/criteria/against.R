# For each CSV file, what leaps, lm and step make of it: one "file|key|values" line to a result.
suppressMessages(library(leaps))

for (file in commandArgs(TRUE)) {
  say <- function(key, x) {
    if (is.numeric(x)) x <- sprintf("%.15g", x)
    cat(basename(file), "|", key, "|", paste(x, collapse = " "), "\n", sep = "")
  }
  d <- read.csv(file, stringsAsFactors = TRUE)
  fold <- d$fold
  w <- d$w
  d$fold <- d$w <- NULL
  candidates <- setdiff(names(d), "y")
  intercept <- !grepl("origin", file)
  whole <- reformulate(candidates, "y", intercept)

  fit <- lm(whole, d, weights = w)
  table <- summary(fit)
  for (i in 1:4) say(c("coef", "se", "t", "p")[i], coef(table)[, i])
  say("summary", c(table$r.squared, table$adj.r.squared, table$sigma, table$fstatistic[1]))
  say("likelihood", c(logLik(fit), AIC(fit), BIC(fit), extractAIC(fit)[2]))
  say("PRESS", sum(w * (resid(fit) / (1 - hatvalues(fit)))^2))
  tests <- drop1(fit, test = "F")[-1, ]
  say("partial F", tests[["F value"]])
  say("partial p", tests[["Pr(>F)"]])
  say("folds", sapply(sort(unique(fold)), function(k) {
    part <- do.call(lm, list(whole, d[fold != k, ], weights = w[fold != k]))
    mean((w * (d$y - predict(part, d))^2)[fold == k])
  }))

  empty <- lm(if (intercept) y ~ 1 else y ~ 0, d, weights = w)
  for (by in c("AIC", "BIC")) for (direction in c("both", "forward", "backward")) {
    end <- step(if (direction == "backward") fit else empty, whole, direction = direction,
                k = if (by == "AIC") 2 else log(nrow(d)), trace = 0)
    say(paste("step", by, direction), attr(terms(end), "term.labels"))
  }

  if (intercept) for (method in c("exhaustive", "forward", "backward")) {
    keep <- if (method == "exhaustive") 2 else 1
    found <- summary(regsubsets(whole, d, weights = w, method = method, nvmax = 99, nbest = keep))
    say(paste(method, "subsets"),
        apply(found$which[, -1], 1, function(row) paste(names(which(row)), collapse = "+")))
    for (figure in c("rss", "adjr2", "cp", "bic")) say(paste(method, figure), found[[figure]])
  }
}
