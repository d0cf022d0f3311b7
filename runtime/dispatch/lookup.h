// Method lookup: which methods can a call with these argument types reach?
//
// Dispatch asks with exact types, and inference often with abstract ones. Each answer is kept, with
// the worlds it holds in and the code that relies on it.
#pragma once

#include "runtime/dispatch/method.h"

typedef struct {
  Method *method;
  Value *signature;  // the calls, among those asked about, that fit the method
  Value **type_vars; // as match_signature() gives them
  bool covers;       // all of them fit
} Match;

// Past this many methods, inference learns too little from them to be worth its time.
enum { MOST_MATCHES = 4 };

typedef struct Lookup {
  Value *signature;
  bool only_covering;
  LIST(Match) matches;
  bool is_open;      // the function is unknown, or too many methods match: `matches` says nothing
  bool is_ambiguous; // methods apply but none is the most specific
  WorldRange worlds;
  CodeList backedges;
  struct Lookup *older; // the same question in other worlds
} Lookup;

// Core.kwcall, the function that calls with keywords go through.
extern Value *keyword_call;

// Every method that some call fitting `signature` would run in the current world, and perhaps more.
// For an exact signature, that is the one it runs, or none.
Lookup *lookup_methods(Value *signature);
// The most specific of the methods that accept every call fitting `signature`, or none.
Lookup *lookup_covering(Value *signature);
// The same for a signature with free variables, which is not interned, so nothing is kept.
Method *method_for_open_call(Value *signature);

// The values of the method's type variables in `calls`, as match_signature() gives them.
Value **type_vars_for(const Method *method, Value *calls);

// Whether the answer differs in `world`, in which `method` was added or deleted.
bool changes_lookup(const Method *method, const Lookup *lookup, World world);
