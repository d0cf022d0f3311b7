// The end of the process, and its forks. However it ends, each byte that a script wrote is written
// once, and temporary files are removed by the process that made them.
#pragma once

// Call once.
void prepare_for_ending(void);

// Flushes every file. A failure is kept for take_lost_output().
void flush_all_files(void);

// See vitro_end_by_signal().
void end_by_signal(int number);

// What end_by_signal() reads is changed only between these two, and it waits for the second. They
// do not nest. errno is kept.
void begin_critical_section(void);
void end_critical_section(void);
