# The module Base.GMP, in which packages look for BigInt's parts.

export BigInt

const BigInt = Base.BigInt
const MPZ = Base.MPZ
const Limb = UInt64
const BITS_PER_LIMB = 64
const libgmp = :libgmp

# The numbers that GMP takes as a C `long`, `unsigned long` or `double`.
const ClongMax = Union{Int8,Int16,Int32,Int64}
const CulongMax = Union{UInt8,UInt16,UInt32,UInt64}
const CdoubleMax = CpuFloat
