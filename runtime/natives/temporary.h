// Temporary files and directories.
#pragma once

// Removes those that this process made. Safe in a signal's handler, outside critical sections.
void remove_temporaries(void);
