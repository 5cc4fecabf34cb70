// The types of sends, the layout of bit-fields and the alignment of ivars, as clang has them.
#include "tools/plugin/facts.h"

#include "loader/format/facts.h"

#include <llvm/ADT/SetVector.h>

using namespace clang;

namespace objro
{

// Whether the type is or leads to a struct or union. No other can hold a bit-field.
static bool mayHaveBitFields(QualType type)
{
    const Type *inner = type->getBaseElementTypeUnsafe();
    while (inner->isPointerType() || inner->isReferenceType())
        inner = inner->getPointeeType()->getBaseElementTypeUnsafe();
    return inner->isRecordType() || inner->isAtomicType();
}

static bool mayHaveBitFields(const ObjCMethodDecl &method)
{
    return mayHaveBitFields(method.getReturnType()) ||
           llvm::any_of(method.parameters(), [](const ParmVarDecl *parameter) {
               return mayHaveBitFields(parameter->getType());
           });
}

template <typename Encode>
void Facts::addEncoding(const std::string &owner, const std::string &member, Encode encode)
{
    if (dialect == Dialect::Plain) return;
    std::string written = encode();
    WholeBitFields scope(context);
    std::string whole = encode();
    if (whole != written) members.insert({owner, member, written, whole});
}

void Facts::addIvars(ObjCInterfaceDecl &cls)
{
    std::string owner = cls.getObjCRuntimeNameAsString().str();
    for (ObjCIvarDecl *ivar = cls.all_declared_ivar_begin(); ivar; ivar = ivar->getNextIvar()) {
        if (unsigned bits = ivar->getMaxAlignment())
            members.insert(
                {owner, ivar->getNameAsString(), FACT_ALIGNMENT, std::to_string(bits / CHAR_BIT)});
        if (!mayHaveBitFields(ivar->getType())) continue;
        addEncoding(owner, ivar->getNameAsString(), [&] {
            std::string text;
            context.getObjCEncodingForType(ivar->getType(), text, ivar);
            return text;
        });
    }
}

void Facts::addProperties(const std::string &owner, const ObjCContainerDecl &declarer,
                          const ObjCContainerDecl &container)
{
    const Decl *implementation = dyn_cast<ObjCImplDecl>(&container);
    for (const ObjCPropertyDecl *property : declarer.properties())
        if (mayHaveBitFields(property->getType()))
            addEncoding(owner, property->getNameAsString(), [&] {
                return context.getObjCEncodingForPropertyDecl(property, implementation);
            });
}

// A class lists the properties of the protocols that it adopts as its own.
template <typename Protocols>
void Facts::addAdoptedProperties(const std::string &owner, Protocols adopted,
                                 const ObjCContainerDecl &container)
{
    llvm::SetVector<const ObjCProtocolDecl *> all(adopted.begin(), adopted.end());
    for (size_t i = 0; i < all.size(); i++) {
        const ObjCProtocolDecl *protocol = all[i]->getDefinition();
        if (!protocol) continue;
        addProperties(owner, *protocol, container);
        all.insert(protocol->protocol_begin(), protocol->protocol_end());
    }
}

void Facts::addMembers(ObjCContainerDecl &container)
{
    std::string owner;
    if (auto *protocol = dyn_cast<ObjCProtocolDecl>(&container)) {
        owner = "<" + protocol->getObjCRuntimeNameAsString().str() + ">";
        addProperties(owner, container, container);
    } else if (auto *category = dyn_cast<ObjCCategoryImplDecl>(&container)) {
        owner = category->getClassInterface()->getObjCRuntimeNameAsString().str() + "(" +
                category->getNameAsString() + ")";
        if (const ObjCCategoryDecl *declared = category->getCategoryDecl()) {
            addProperties(owner, *declared, container);
            addAdoptedProperties(owner, declared->protocols(), container);
        }
    } else if (auto *implementation = dyn_cast<ObjCImplementationDecl>(&container)) {
        ObjCInterfaceDecl &cls = *implementation->getClassInterface();
        owner = cls.getObjCRuntimeNameAsString().str();
        addIvars(cls);
        addProperties(owner, cls, container);
        for (const ObjCCategoryDecl *extension : cls.known_extensions())
            addProperties(owner, *extension, container);
        addAdoptedProperties(owner, cls.all_referenced_protocols(), container);
    } else {
        return;
    }
    for (const ObjCMethodDecl *method : container.methods()) {
        if (!mayHaveBitFields(*method)) continue;
        for (bool hasClassNames : {false, true})
            addEncoding(owner, method->getSelector().getAsString(), [&] {
                return context.getObjCEncodingForMethodDecl(method, hasClassNames);
            });
    }
}

void Facts::addSend(const Stmt &statement)
{
    if (const auto *send = dyn_cast<ObjCMessageExpr>(&statement)) {
        if (send->isInstantiationDependent()) return; // in a generic lambda, whose instances follow
        const ObjCMethodDecl *method =
            dialect == Dialect::GNUstep ? send->getMethodDecl() : nullptr;
        WholeBitFields scope(context);
        sends.insert({send->getSelector().getAsString(),
                      method ? context.getObjCEncodingForMethodDecl(method) : ""});
    } else if (const auto *selector = dyn_cast<ObjCSelectorExpr>(&statement)) {
        if (dialect == Dialect::Apple) sends.insert({selector->getSelector().getAsString(), ""});
    } else if (const auto *name = dyn_cast<DeclRefExpr>(&statement)) {
        const IdentifierInfo *identifier = name->getDecl()->getIdentifier();
        if (identifier && identifier->getName().starts_with("objc_msgSend"))
            sends.insert({FACT_ANY_SELECTOR, ""});
    }
}

static std::string section(const char *name, size_t width,
                           const std::set<std::vector<std::string>> &rows)
{
    std::string text = std::string(".pushsection ") + name + ", \"\", %progbits\n.zero " +
                       std::to_string(width) + "\n";
    llvm::raw_string_ostream out(text);
    for (const auto &row : rows)
        for (const std::string &word : row) {
            out << ".asciz \"";
            out.write_escaped(word) << "\"\n";
        }
    out << ".popsection";
    return text;
}

std::string Facts::assembly() const
{
    std::string text = section(MEMBER_FACTS_SECTION, MEMBER_FACT_WIDTH, members);
    if (dialect == Dialect::Plain) return text;
    return text + "\n" + section(SEND_FACTS_SECTION, SEND_FACT_WIDTH, sends);
}

} // namespace objro
