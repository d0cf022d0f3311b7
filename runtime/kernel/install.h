// Registering the kernel with Jupyter.
#pragma once

// Writes the user's *kernelspec*, which tells Jupyter how to start this program, or dies.
void install_kernel(void);
