// Where the command keeps its files, by the XDG Base Directory specification.
#pragma once

// `$variable/vitro/name`, or without that variable `$HOME/usual/vitro/name`. From malloc; NULL if
// there is no home either.
char *user_path(const char *variable, const char *usual, const char *name);
