// The twin of benchmark.c, for Lua 5.4, or with -DLUAJIT for that.
#include "benchmark.h"

#ifdef LUAJIT
#include <luajit-2.1/lauxlib.h>
#include <luajit-2.1/lualib.h>
#else
#include <lua5.4/lauxlib.h>
#include <lua5.4/lualib.h>
#endif

static lua_State *lua;

static void check(int status) {
  if (status == 0) return;
  fprintf(stderr, "%s\n", lua_tostring(lua, -1));
  exit(1);
}

// What the code returns is all that is left on the stack.
static void evaluate(const char *code) {
  lua_settop(lua, 0);
  check(luaL_dostring(lua, code));
}

static int registered_add(lua_State *state) {
  lua_pushnumber(state, luaL_checknumber(state, 1) + luaL_checknumber(state, 2));
  return 1;
}

static double call(int count, double first, double second) {
  lua_pushvalue(lua, 1);
  lua_pushnumber(lua, first);
  if (count > 1) lua_pushnumber(lua, second);
  check(lua_pcall(lua, count, 1, 0));
  double result = lua_tonumber(lua, -1);
  lua_pop(lua, 1);
  return result;
}

static void call_boxed(void) {
  for (int i = 0; i < CALLS; i++) call(2, i, 1);
}

static void run_loop(void) { call(1, CALLS, 0); }

static void time_crossings(void) {
  evaluate("return function(x, y) return x + y end");
  time_calls("boxed", call_boxed);
  lua_register(lua, "registered", registered_add);
  evaluate("return function(n) local s = 0.0; for i = 1, n do s = registered(s, 1.0) end end");
  time_calls("registered", run_loop);
#ifdef LUAJIT
  evaluate("local ffi = require 'ffi'; ffi.cdef 'double fdim(double, double)'\n"
           "return function(n) local s = 0; for i = 1, n do s = ffi.C.fdim(s, -1) end end");
  time_calls("ffi", run_loop);
  evaluate("local ffi = require 'ffi'\n"
           "local add = ffi.cast('double (*)(double, double)', function(x, y) return x + y end)\n"
           "return tonumber(ffi.cast('intptr_t', add))");
  pointer = (Binary)(size_t)lua_tonumber(lua, 1);
  time_calls("pointer", call_pointer);
#endif
}

static double define_and_call(const char *formula) {
  char code[120];
  snprintf(code, sizeof code, "return function(x) return %s end", formula);
  evaluate(code);
  return call(1, 2, 0);
}

static const char game[] =
    "local entities, sqrt = {}, math.sqrt\n"
    "for i = 1, count do\n"
    "  entities[i] = {x = i % 100, y = i % 37, vx = i % 7 - 3, vy = i % 5 - 2, hp = 100}\n"
    "end\n"
    "return function(dt)\n"
    "  local events = {}\n"
    "  for i, e in ipairs(entities) do\n"
    "    e.x = e.x + e.vx * dt; e.y = e.y + e.vy * dt\n"
    "    local distance = sqrt(e.x * e.x + e.y * e.y)\n"
    "    if distance > 60 then\n"
    "      e.vx = e.vx - e.x / distance * dt; e.vy = e.vy - e.y / distance * dt; e.hp = e.hp - 1\n"
    "      if e.hp % 4 == 0 then events[#events + 1] = {i, distance} end\n"
    "    end\n"
    "  end\n"
    "  return events\n"
    "end";

static void frame(void) { call(1, 0.016, 0); }

static void time_game(const char *name) {
  lua_pushinteger(lua, ENTITIES);
  lua_setglobal(lua, "count");
  evaluate(game);
  time_frames(name, frame);
}

int main(int count, char **arguments) {
  const char *group = count > 1 ? arguments[1] : "calls";
  lua = luaL_newstate();
  luaL_openlibs(lua);
  if (!strcmp(group, "start"))
    evaluate("return 1 + 1");
  else if (!strcmp(group, "calls"))
    time_crossings();
  else if (!strcmp(group, "formulas"))
    time_formulas(define_and_call);
  else
    time_game(group);
  return 0;
}
