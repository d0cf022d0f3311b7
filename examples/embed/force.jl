# The force law of simulation.c. Edit this while the simulation runs: try `-sign(x)`, add friction
# with `- 0.5v`, or make a mistake.
force(x, v) = -4x
