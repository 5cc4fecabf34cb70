// Parses the attributes and modifiers before a declaration.
#include "tools/swift/parse/parser.h"

#define ACCESS_LEVELS "private fileprivate internal package public open"

// Those that a survey reads and that compiling refuses, with what it calls them.
static const struct {
    const char *words, *feature;
} uncompiled[] = {
    {"static", "static members"},
    {"lazy", "lazy properties"},
    {"override", "overrides"},
    {"indirect", "indirect enums"},
    {"dynamic", "dynamic members"},
    {"convenience required", "initializers"},
    {"mutating nonmutating borrowing consuming __consuming optional", "functions"},
    {"prefix postfix infix", "operators"},
    {"nonisolated isolated distributed", "concurrency modifiers"},
};

// Attributes that give a declaration no storage and take none away. Any other may be a property
// wrapper or a macro.
static const char harmless_attributes[] =
    "available backDeployed discardableResult dynamicCallable dynamicMemberLookup frozen inlinable"
    " inline main nonobjc objcMembers preconcurrency resultBuilder requires_stored_property_inits"
    " testable unchecked usableFromInline warn_unqualified_access globalActor exclusivity Sendable"
    " MainActor concurrent safe unsafe specialized export nonexhaustive lifetime abi"
    " IBAction IBDesignable IBInspectable IBOutlet IBSegueAction GKInspectable NSCopying"
    " NSApplicationMain UIApplicationMain"
    " _alwaysEmitIntoClient _disfavoredOverload _documentation _effects _fixed_layout _frozen"
    " _functionBuilder _implements _lifetime _optimize _semantics _silgen_name _specialize _spi"
    " _transparent _unavailableFromAsync _unsafeInheritExecutor _cdecl _borrowed _nonSendable"
    " _assemblyVision _backDeploy _dynamicReplacement _eagerMove _expose _extern _hasInitialValue"
    " _hasMissingDesignatedInitializers _implementationOnly _inheritsConvenienceInitializers"
    " _moveOnly _noAllocation _noEagerMove _noExistentials _noLocks _noMetadata _noObjCBridging"
    " _noRuntime _nonoverride _objcRuntimeName _objc_non_lazy_realization _originallyDefinedIn"
    " _preInverseGenerics _section _show_in_interface _specializeExtension _spi_available"
    " _staticExclusiveOnly _typeEraser _used _weakLinked";

bool at_modifier(const parser_t *parser)
{
    if (looking_at(parser, "weak unowned final " ACCESS_LEVELS)) return true;
    for (size_t i = 0; i < G_N_ELEMENTS(uncompiled); i++)
        if (looking_at(parser, uncompiled[i].words)) return true;
    return false;
}

static bool mentions_unavailable(parser_t parser)
{
    for (; parser.token.kind != TOKEN_END && !looking_at(&parser, ") @"); advance(&parser))
        if (looking_at(&parser, "unavailable obsoleted")) return true;
    return false;
}

static bool at_layout_attribute(const parser_t *parser)
{
    bool is_standard = parser->token.place.source == parser->module->standard_source;
    return looking_at(parser, "_alignment _rawLayout") ||
           (is_standard && looking_at(parser, "_vector"));
}

static void parse_layout_attribute(parser_t *parser, modifiers_t *modifiers)
{
    syntax_t *attribute = new_syntax(SYNTAX_NAME, parser->token.place);
    attribute->text = parse_name(parser);
    attribute->next = modifiers->layout_attributes;
    modifiers->layout_attributes = attribute;
    if (!skip(parser, "(")) return;
    syntax_t **end = &attribute->items;
    do {
        parser_t next = look_ahead(parser);
        const char *label = looking_at(&next, ":") ? parse_name(parser) : NULL;
        skip(parser, ":");
        *end = parse_or_skip(parser, (stops_t){",", .in_brackets = true});
        (*end)->label = label;
        end = &(*end)->next;
    } while (skip(parser, ","));
    expect(parser, ")");
}

// The parser is past the `@`.
static void parse_attribute(parser_t *parser, modifiers_t *modifiers)
{
    if (at_layout_attribute(parser)) {
        parse_layout_attribute(parser, modifiers);
        return;
    }
    if (looking_at(parser, "objc")) {
        modifiers->is_objc = true;
    } else if (looking_at(parser, "_marker")) {
        modifiers->is_marker = true;
    } else if (looking_at(parser, "propertyWrapper")) {
        modifiers->is_wrapper = true;
    } else if (looking_at(parser, "NSManaged")) {
        modifiers->is_override = true; // as with an override, the storage is elsewhere
    } else if (looking_at(parser, "available")) {
        modifiers->is_unavailable |= mentions_unavailable(*parser);
    } else if (at_name(parser) && !looking_at(parser, harmless_attributes)) {
        syntax_t *attribute = new_syntax(SYNTAX_NAME, parser->token.place);
        attribute->text = token_text(parser, parser->token);
        parser_t next = look_ahead(parser);
        // No declaration has a name such as `A...`, so `@A.B` is taken to be from another module.
        if (is_attached(&next) && looking_at(&next, "."))
            attribute->text = formatted("%s...", attribute->text);
        attribute->next = modifiers->attributes;
        modifiers->attributes = attribute;
    }
    do {
        parse_name(parser);
        skip_generic_arguments(parser);
    } while (is_attached(parser) && skip(parser, "."));
    if (looking_at(parser, "(") && !parser->token.starts_line) skip_token_or_group(parser);
}

// Access changes neither layout nor what C may name. It decides only which type a name means.
static void parse_access(parser_t *parser, modifiers_t *modifiers)
{
    token_t level = advance(parser);
    if (looking_at(parser, "("))
        skip_token_or_group(parser); // `(set)`
    else if (token_is(&level, "private fileprivate"))
        modifiers->access = token_is(&level, "private") ? ACCESS_PRIVATE : ACCESS_FILE;
}

static void parse_ownership(parser_t *parser, modifiers_t *modifiers)
{
    if (modifiers->ownership)
        refuse(parser->token.place, "a property takes one of 'weak' and 'unowned'");
    modifiers->ownership_place = parser->token.place;
    modifiers->ownership = looking_at(parser, "weak") ? SWIFT_WEAK : SWIFT_UNOWNED;
    advance(parser);
    if (modifiers->ownership == SWIFT_WEAK || !skip(parser, "(")) return;
    if (looking_at(parser, "unsafe")) modifiers->ownership = SWIFT_UNMANAGED;
    if (!skip(parser, "safe unsafe")) expected(parser, "'safe' or 'unsafe'");
    expect(parser, ")");
}

static void parse_uncompiled(parser_t *parser, modifiers_t *modifiers)
{
    for (size_t i = 0; i < G_N_ELEMENTS(uncompiled); i++)
        if (looking_at(parser, uncompiled[i].words)) survey_only(parser, uncompiled[i].feature);
    modifiers->is_static |= looking_at(parser, "static");
    modifiers->is_lazy |= looking_at(parser, "lazy");
    modifiers->is_override |= looking_at(parser, "override");
    modifiers->is_indirect |= looking_at(parser, "indirect");
    advance(parser);
    if (looking_at(parser, "(")) skip_token_or_group(parser); // `nonisolated(unsafe)`
}

// `class` is a modifier in `class func` and `class final var`, but not in `class open {`.
static bool at_class_modifier(const parser_t *parser)
{
    if (!looking_at(parser, "class")) return false;
    parser_t next = look_ahead(parser);
    if (looking_at(&next, "func var let subscript")) return true;
    if (!at_modifier(&next)) return false;
    advance(&next);
    return !looking_at(&next, "{ : < where");
}

modifiers_t parse_modifiers(parser_t *parser)
{
    modifiers_t modifiers = {0};
    for (;;) {
        place_t place = parser->token.place;
        if (parse_conditional(parser)) {
            // Attributes may be conditional. Of the known ones, only these change a layout.
            if (modifiers.is_objc || modifiers.is_marker || modifiers.is_override ||
                modifiers.layout_attributes)
                modifiers.obstacle = new_problem(place, "an attribute depends on '#if'");
        } else if (skip_in_survey(parser, "@", "attributes")) {
            parse_attribute(parser, &modifiers);
        } else if (looking_at(parser, "weak unowned")) {
            parse_ownership(parser, &modifiers);
        } else if (looking_at(parser, ACCESS_LEVELS)) {
            parse_access(parser, &modifiers);
        } else if (skip(parser, "final")) {
            modifiers.final = place;
        } else if (at_modifier(parser)) {
            parse_uncompiled(parser, &modifiers);
        } else if (at_class_modifier(parser)) {
            advance(parser);
            if (!looking_at(parser, "func")) survey_only(parser, "static members");
            modifiers.is_static = true;
        } else {
            return modifiers;
        }
    }
}
