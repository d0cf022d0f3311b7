# The module Future, which once held the coming meanings of some names. They have come.

const copy! = Base.copy!
