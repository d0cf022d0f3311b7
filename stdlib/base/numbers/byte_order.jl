# The order of the bytes in a number. Every machine that Vitro runs on is little-endian.

export ENDIAN_BOM, hton, ntoh, htol, ltoh

"`0x04030201` on a little-endian machine, and `0x01020304` on a big-endian one."
const ENDIAN_BOM = 0x04030201

"`x` with its bytes in the network's order, which is big-endian."
hton(x) = bswap(x)
"The opposite of `hton`."
ntoh(x) = bswap(x)
"`x` with its bytes in little-endian order."
htol(x) = x
"The opposite of `htol`."
ltoh(x) = x
