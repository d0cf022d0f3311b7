# The two random functions that need no `using`. Their methods are in the module Random.

export rand, randn

"""
    rand([rng], [source], [dimensions...])

A random element of a collection, or a random value of a type; a float is in [0, 1), and the default
is `Float64`. With dimensions, an array of such choices.
"""
function rand end

"""
    randn([rng], [T], [dimensions...])

A normally distributed number with mean 0 and variance 1, or an array of them.
"""
function randn end
