// The table of operators. ASCII ones are found by their first character, others by bisection.
#include "lang/parse/operators.h"

#include "lang/parse/characters.h"
#include "lang/parse/parse.h"

#include <stdlib.h>
#include <uchar.h>

enum {
  UNARY = OPERATOR_UNARY,
  CHAINS = OPERATOR_CHAINS,
  PREFIX = OPERATOR_PREFIX,
  HEAD = OPERATOR_HEAD | OPERATOR_NO_SUFFIX,
  SYNTAX = OPERATOR_SYNTAX | HEAD,
  BARE = OPERATOR_NO_DOT | OPERATOR_NO_SUFFIX,
};

typedef struct {
  char text[5];
  uint8_t precedence, flags;
} Spelling;

// clang-format off
#define ASSIGN(text) {text, PREC_ASSIGNMENT, SYNTAX}
// Within a row, a spelling comes before any that is a prefix of it.
static const Spelling ascii_operators[128][9] = {
    ['!'] = {{"!==", PREC_COMPARISON, 0}, {"!=", PREC_COMPARISON, 0},
             {"!", PREC_NONE, UNARY | OPERATOR_NO_SUFFIX}},
    ['$'] = {ASSIGN("$="), {"$", PREC_PLUS, PREFIX | BARE}},
    ['%'] = {ASSIGN("%="), {"%", PREC_TIMES, 0}},
    ['&'] = {{"&&", PREC_AND, SYNTAX}, ASSIGN("&="), {"&", PREC_TIMES, PREFIX}},
    ['\''] = {{"'", PREC_NONE, 0}},
    ['*'] = {ASSIGN("*="), {"*", PREC_TIMES, CHAINS}},
    ['+'] = {ASSIGN("+="), {"++", PREC_PLUS, CHAINS}, {"+", PREC_PLUS, UNARY | CHAINS}},
    ['-'] = {{"-->", PREC_ARROW, OPERATOR_HEAD}, {"->", PREC_NONE, SYNTAX | BARE}, ASSIGN("-="),
             {"-", PREC_PLUS, UNARY}},
    ['.'] = {{"...", PREC_NONE, SYNTAX | BARE}, {"..", PREC_RANGE, BARE},
             {".", PREC_DOT, SYNTAX | BARE}},
    ['/'] = {ASSIGN("//="), {"//", PREC_RATIONAL, 0}, ASSIGN("/="), {"/", PREC_TIMES, 0}},
    [':'] = {{"::", PREC_DECLARATION, PREFIX | SYNTAX | BARE},
             {":=", PREC_ASSIGNMENT, SYNTAX | BARE}, {":", PREC_RANGE, BARE}},
    ['<'] = {{"<-->", PREC_ARROW, 0}, {"<--", PREC_ARROW, 0}, ASSIGN("<<="), {"<<", PREC_SHIFT, 0},
             {"<=", PREC_COMPARISON, 0}, {"<:", PREC_COMPARISON, UNARY | HEAD},
             {"<|", PREC_PIPE_LEFT, 0}, {"<", PREC_COMPARISON, 0}},
    ['='] = {{"===", PREC_COMPARISON, 0}, {"==", PREC_COMPARISON, 0}, {"=>", PREC_PAIR, 0},
             ASSIGN("=")},
    ['>'] = {ASSIGN(">>>="), {">>>", PREC_SHIFT, 0}, ASSIGN(">>="), {">>", PREC_SHIFT, 0},
             {">=", PREC_COMPARISON, 0}, {">:", PREC_COMPARISON, UNARY | HEAD},
             {">", PREC_COMPARISON, 0}},
    ['?'] = {{"?", PREC_CONDITIONAL, SYNTAX | BARE}},
    ['\\'] = {ASSIGN("\\="), {"\\", PREC_TIMES, 0}},
    ['^'] = {ASSIGN("^="), {"^", PREC_POWER, 0}},
    ['|'] = {{"||", PREC_OR, SYNTAX}, ASSIGN("|="), {"|>", PREC_PIPE_RIGHT, 0},
             {"|", PREC_PLUS, 0}},
    ['~'] = {{"~", PREC_ASSIGNMENT, UNARY | OPERATOR_NO_SUFFIX}},
};
// clang-format on

// Each string is in code point order.
static const char16_t assignment_signs[] = u"≔≕⩴";
static const char16_t arrow_signs[] = u"←→↔↚↛↜↝↞↠↢↣↤↦↩↪↫↬↮↶↷↺↻↼↽⇀⇁⇄⇆⇇⇉"
                                      u"⇋⇌⇍⇎⇏⇐⇒⇔⇚⇛⇜⇝⇠⇢⇴⇶⇷⇸⇹⇺⇻⇼⇽⇾⇿⟵⟶⟷⟹⟺"
                                      u"⟻⟼⟽⟾⟿⤀⤁⤂⤃⤄⤅⤆⤇⤌⤍⤎⤏⤐⤑⤔⤕⤖⤗⤘⤝⤞⤟⤠⥄⥅"
                                      u"⥆⥇⥈⥊⥋⥎⥐⥒⥓⥖⥗⥚⥛⥞⥟⥢⥤⥦⥧⥨⥩⥪⥫⥬⥭⥰⥷⥺⧴⬰"
                                      u"⬱⬲⬳⬴⬵⬶⬷⬸⬹⬺⬻⬼⬽⬾⬿⭀⭁⭂⭃⭄⭇⭈⭉⭊⭋⭌￩￫";
static const char16_t comparison_signs[] = u"∈∉∊∋∌∍∝∥∦∷∺∻∽∾≁≂≃≄≅≆≇≈≉≊≋≌≍≎≐≑"
                                           u"≒≓≖≗≘≙≚≛≜≝≞≟≠≡≢≣≤≥≦≧≨≩≪≫≬≭≮≯≰≱"
                                           u"≲≳≴≵≶≷≸≹≺≻≼≽≾≿⊀⊁⊂⊃⊄⊅⊆⊇⊈⊉⊊⊋⊏⊐⊑⊒"
                                           u"⊜⊢⊣⊩⊬⊮⊰⊱⊲⊳⊴⊵⊶⊷⋍⋐⋑⋕⋖⋗⋘⋙⋚⋛⋜⋝⋞⋟⋠⋡"
                                           u"⋢⋣⋤⋥⋦⋧⋨⋩⋪⋫⋬⋭⋲⋳⋴⋵⋶⋷⋸⋹⋺⋻⋼⋽⋾⋿⟂⟈⟉⟒"
                                           u"⦷⧀⧁⧡⧣⧤⧥⩦⩧⩪⩫⩬⩭⩮⩯⩰⩱⩲⩳⩵⩶⩷⩸⩹⩺⩻⩼⩽⩾⩿"
                                           u"⪀⪁⪂⪃⪄⪅⪆⪇⪈⪉⪊⪋⪌⪍⪎⪏⪐⪑⪒⪓⪔⪕⪖⪗⪘⪙⪚⪛⪜⪝"
                                           u"⪞⪟⪠⪡⪢⪣⪤⪥⪦⪧⪨⪩⪪⪫⪬⪭⪮⪯⪰⪱⪲⪳⪴⪵⪶⪷⪸⪹⪺⪻"
                                           u"⪼⪽⪾⪿⫀⫁⫂⫃⫄⫅⫆⫇⫈⫉⫊⫋⫌⫍⫎⫏⫐⫑⫒⫓⫔⫕⫖⫗⫘⫙"
                                           u"⫪⫫⫷⫸⫹⫺";
static const char16_t range_signs[] = u"…⁝⋮⋯⋰⋱";
static const char16_t plus_signs[] = u"¦±−∓∔∨∪∸≏⊎⊔⊕⊖⊞⊟⊻⊽⋎⋓⟇⧺⧻⨈⨢⨣⨤⨥⨦⨧⨨"
                                     u"⨩⨪⨫⨬⨭⨮⨹⨺⩁⩂⩅⩊⩌⩏⩐⩒⩔⩖⩗⩛⩝⩡⩢⩣";
static const char16_t times_signs[] = u"·×÷\u0387⅋∗∘∙∤∧∩≀⊍⊓⊗⊘⊙⊚⊛⊠⊡⊼⋄⋅⋆⋇⋉⋊⋋⋌"
                                      u"⋏⋒⌿▷⟑⟕⟖⟗⦸⦼⦾⦿⧶⧷⨇⨝⨟⨰⨱⨲⨳⨴⨵⨶⨷⨸⨻⨼⨽⩀"
                                      u"⩃⩄⩋⩍⩎⩑⩓⩕⩘⩚⩜⩞⩟⩠⫛";
static const char16_t power_signs[] = u"↑↓⇵⟰⟱⤈⤉⤊⤋⤒⤓⥉⥌⥍⥏⥑⥔⥕⥘⥙⥜⥝⥠⥡⥣⥥⥮⥯￪￬";

static const struct {
  const char16_t *signs;
  int count;
  Precedence precedence;
} unicode_levels[] = {
    {assignment_signs, COUNT_OF(assignment_signs) - 1, PREC_ASSIGNMENT},
    {arrow_signs, COUNT_OF(arrow_signs) - 1, PREC_ARROW},
    {comparison_signs, COUNT_OF(comparison_signs) - 1, PREC_COMPARISON},
    {range_signs, COUNT_OF(range_signs) - 1, PREC_RANGE},
    {plus_signs, COUNT_OF(plus_signs) - 1, PREC_PLUS},
    {times_signs, COUNT_OF(times_signs) - 1, PREC_TIMES},
    {power_signs, COUNT_OF(power_signs) - 1, PREC_POWER},
};

static Operator match_ascii(const char *text, const char *end) {
  for (const Spelling *row = ascii_operators[(unsigned char)*text]; row->text[0]; row++) {
    int length = 1;
    while (row->text[length] && text + length < end && row->text[length] == text[length]) length++;
    if (!row->text[length]) return (Operator){length, row->precedence, row->flags};
  }
  return (Operator){0};
}

static int compare_signs(const void *code, const void *sign) {
  return *(const int32_t *)code - *(const char16_t *)sign;
}

static Operator match_unicode(const char *text, const char *end) {
  int32_t code = 0;
  int length = decode_character(text, end, &code);
  bool updates = code == u'÷' || code == u'⊻' || code == u'−';
  if (updates && text + length < end && text[length] == '=')
    return (Operator){length + 1, PREC_ASSIGNMENT, SYNTAX};
  if (code == u'¬') return (Operator){length, PREC_NONE, UNARY | OPERATOR_NO_SUFFIX};
  if (code == u'√' || code == u'∛' || code == u'∜')
    return (Operator){length, PREC_NONE, UNARY | OPERATOR_RADICAL | OPERATOR_NO_SUFFIX};
  int flags = code == u'−' || code == u'±' || code == u'∓' || code == u'⋆' ? UNARY : 0;
  for (int i = 0; i < COUNT_OF(unicode_levels); i++) {
    Precedence precedence = unicode_levels[i].precedence;
    if (bsearch(&code, unicode_levels[i].signs, (size_t)unicode_levels[i].count, sizeof(char16_t),
                compare_signs))
      return (Operator){length, precedence, precedence == PREC_ASSIGNMENT ? HEAD : flags};
  }
  return (Operator){0};
}

static Operator match_plain(const char *text, const char *end) {
  if (text == end) return (Operator){0};
  return (unsigned char)*text < 0x80 ? match_ascii(text, end) : match_unicode(text, end);
}

Operator match_operator(const char *text, const char *end) {
  Operator op = match_plain(text, end);
  if (op.precedence == PREC_DOT) {
    Operator inner = match_plain(text + 1, end);
    if (inner.length && !(inner.flags & OPERATOR_NO_DOT)) {
      int lost = CHAINS | PREFIX | (inner.flags & OPERATOR_SYNTAX ? 0 : OPERATOR_HEAD);
      op = (Operator){inner.length + 1, inner.precedence, (inner.flags & ~lost) | OPERATOR_DOTTED};
    }
  }
  if (!op.length || op.flags & OPERATOR_NO_SUFFIX) return op;
  for (;;) {
    int32_t code = 0;
    int length = decode_character(text + op.length, end, &code);
    if (!is_operator_suffix(code)) return op;
    op.length += length;
    op.flags &= OPERATOR_DOTTED;
  }
}

static Operator operator_named(const Symbol *name) {
  Operator op = match_operator(name->text, name->text + name->length);
  return (size_t)op.length == name->length ? op : (Operator){0};
}

int operator_precedence(const Symbol *name) {
  if (name == SYM("in") || name == SYM("isa")) return PREC_COMPARISON;
  return (int)operator_named(name).precedence;
}

bool is_operator(const Symbol *name) { return operator_named(name).length > 0; }
