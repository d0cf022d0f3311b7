# The symbols that a backslash, a name and Tab stand for. The names are LaTeX's, as in Julia.

const SYMBOLS = raw"""
    \alpha α \beta β \gamma γ \delta δ \epsilon ϵ \varepsilon ε \zeta ζ \eta η \theta θ \vartheta ϑ
    \iota ι \kappa κ \lambda λ \mu μ \nu ν \xi ξ \omicron ο \pi π \varpi ϖ \rho ρ \varrho ϱ
    \sigma σ \varsigma ς \tau τ \upsilon υ \phi ϕ \varphi φ \chi χ \psi ψ \omega ω
    \Alpha Α \Beta Β \Gamma Γ \Delta Δ \Epsilon Ε \Zeta Ζ \Eta Η \Theta Θ \Iota Ι \Kappa Κ
    \Lambda Λ \Xi Ξ \Pi Π \Rho Ρ \Sigma Σ \Tau Τ \Upsilon Υ \Phi Φ \Chi Χ \Psi Ψ \Omega Ω
    \euler ℯ \hbar ħ \ell ℓ \aleph ℵ \infty ∞ \partial ∂ \nabla ∇ \emptyset ∅ \degree °
    \bbC ℂ \bbN ℕ \bbQ ℚ \bbR ℝ \bbZ ℤ \scrL ℒ \Re ℜ \Im ℑ \prime ′ \pprime ″
    \div ÷ \times × \cdot ⋅ \circ ∘ \pm ± \mp ∓ \sqrt √ \cbrt ∛ \sum ∑ \prod ∏ \int ∫ \star ⋆ \ast ∗
    \oplus ⊕ \ominus ⊖ \otimes ⊗ \odot ⊙ \oslash ⊘ \boxplus ⊞ \boxtimes ⊠ \bullet • \dagger †
    \le ≤ \leq ≤ \ge ≥ \geq ≥ \ne ≠ \neq ≠ \equiv ≡ \nequiv ≢ \approx ≈ \napprox ≉ \sim ∼ \simeq ≃
    \cong ≅ \propto ∝ \ll ≪ \gg ≫ \prec ≺ \succ ≻ \preceq ⪯ \succeq ⪰ \perp ⟂ \parallel ∥ \mid ∣
    \in ∈ \notin ∉ \ni ∋ \nni ∌ \subset ⊂ \supset ⊃ \subseteq ⊆ \supseteq ⊇ \subsetneq ⊊
    \supsetneq ⊋ \nsubseteq ⊈ \nsupseteq ⊉ \cup ∪ \cap ∩ \sqcup ⊔ \sqcap ⊓ \sqsubseteq ⊑
    \setminus ∖ \xor ⊻ \nand ⊼ \nor ⊽ \wedge ∧ \vee ∨ \neg ¬ \forall ∀ \exists ∃ \top ⊤ \bot ⊥
    \to → \rightarrow → \leftarrow ← \leftrightarrow ↔ \uparrow ↑ \downarrow ↓ \mapsto ↦
    \Rightarrow ⇒ \Leftarrow ⇐ \Leftrightarrow ⇔ \implies ⟹ \iff ⟺
    \dots … \ldots … \cdots ⋯ \vdots ⋮ \ddots ⋱ \langle ⟨ \rangle ⟩ \lfloor ⌊ \rfloor ⌋ \lceil ⌈
    \rceil ⌉ \checkmark ✓ \euro € \sterling £
    """ * "\\hat \u302 \\bar \u304 \\tilde \u303 \\dot \u307 \\ddot \u308 \\vec \u20d7"

# After `\_` and `\^`, each character stands for the one below it.
const SUBSCRIPTS = ("0123456789+-=()aehijklmnoprstuvx",
                    "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")
const SUPERSCRIPTS = ("0123456789+-=()abcdefghijklmnoprstuvwxyzHT",
                      "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴴᵀ")

# The backslash and name that end `text`, or `nothing`.
function symbol_name_before(text::String)
    found = match(r"\\([A-Za-z]*|[_^][-+=()A-Za-z0-9]+)\z", text)
    return found === nothing ? nothing : String(found.match)
end

function symbol_named(name::String)
    startswith(name, "\\_") && return shifted(name[3:end], SUBSCRIPTS...)
    startswith(name, "\\^") && return shifted(name[3:end], SUPERSCRIPTS...)
    found = match(Regex("\\$name (\\S+)"), SYMBOLS)
    return found === nothing ? nothing : String(found[1])
end

function shifted(text::String, plain::String, moved::String)
    all(in(plain), text) || return nothing
    return map(c -> collect(moved)[findfirst(c, plain)], text)
end

symbol_names_starting(prefix::String) =
    starting(prefix, [found.match for found in eachmatch(r"\\\w+", SYMBOLS)])

# How to type `symbol`, or `nothing`.
function name_of_symbol(symbol::AbstractString)
    length(symbol) == 1 && !isascii(symbol) || return nothing
    found = match(Regex("(\\S+) $symbol"), SYMBOLS)
    return found === nothing ? nothing : found[1]
end
