# Stands in for Julia's package BenchmarkTools, so that code which loads it runs unchanged.

const var"@benchmark" = Vitro.var"@benchmark"
const var"@btime" = Vitro.var"@btime"
const var"@belapsed" = Vitro.var"@belapsed"
const var"@ballocated" = Vitro.var"@ballocated"
const var"@ballocations" = Vitro.var"@ballocations"
const Trial = Vitro.Trial
const TrialEstimate = Vitro.TrialEstimate
const median = Statistics.median
const mean = Statistics.mean

"The estimate from the middle sample of a trial."
Statistics.median(trial::Vitro.Trial) = Vitro.estimate(Vitro.middle, trial)

"The estimate from the average of a trial's samples."
Statistics.mean(trial::Vitro.Trial) = Vitro.estimate(Vitro.average, trial)

export @benchmark, @btime, @belapsed, @ballocated, @ballocations, median, mean
