// The kernelspec; see install.h.
#include "runtime/kernel/install.h"

#include "runtime/kernel/log.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Jupyter's folder for the user is named by the first of these variables that is set.
static char *kernelspec_path(void) {
  static const struct {
    const char *variable, *below;
  } places[] = {
      {"JUPYTER_DATA_DIR", ""}, {"XDG_DATA_HOME", "/jupyter"}, {"HOME", "/.local/share/jupyter"}};
  for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
    const char *root = getenv(places[i].variable);
    if (!root || !*root) continue;
    char *path = NULL;
    if (asprintf(&path, "%s%s/kernels/vitro/kernel.json", root, places[i].below) < 0)
      die("out of memory");
    return path;
  }
  die("cannot tell where Jupyter keeps its kernels, since HOME is not set");
}

static void make_folders_above(char *path) {
  for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    if (mkdir(path, 0777) != 0 && errno != EEXIST) die("cannot make %s: %s", path, strerror(errno));
    *slash = '/';
  }
}

void install_kernel(void) {
  char *program = realpath("/proc/self/exe", NULL);
  if (!program) die("cannot find this program: %s", strerror(errno));
  json_t *spec = json_pack("{s[ss] ss ss}", "argv", program, "{connection_file}", "display_name",
                           "Vitro", "language", "julia");
  if (!spec) die("Jupyter cannot start %s, whose path is not UTF-8", program);
  char *path = kernelspec_path();
  make_folders_above(path);
  if (json_dump_file(spec, path, JSON_INDENT(2)) != 0)
    die("cannot write %s: %s", path, strerror(errno));
  printf("Registered the Jupyter kernel \"Vitro\" in %s\n", path);
  json_decref(spec);
  free(path);
  free(program);
}
