// Collects what clang knows of a file and leaves out of Apple's ABI. loader/format/facts.h says
// how that is written down.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclObjC.h>
#include <clang/AST/ExprObjC.h>

#include <set>
#include <string>
#include <vector>

namespace objro
{

enum class Dialect {
    Plain,   // no Foundation asks for its types
    GNUstep, // a forwarded message has the types of its send
    Apple,   // on GNUstep's Foundation, but a forwarded message has the receiver's types
};

class Facts
{
  public:
    Facts(clang::ASTContext &context, Dialect dialect) : context(context), dialect(dialect) {}

    void addMembers(clang::ObjCContainerDecl &container);
    // Notes the statement if it is a send, or may lead to one.
    void addSend(const clang::Stmt &statement);
    // The assembly that makes the sections.
    std::string assembly() const;

  private:
    using Row = std::vector<std::string>;

    template <typename Encode>
    void addEncoding(const std::string &owner, const std::string &member, Encode encode);
    void addIvars(clang::ObjCInterfaceDecl &cls);
    void addProperties(const std::string &owner, const clang::ObjCContainerDecl &declarer,
                       const clang::ObjCContainerDecl &container);
    template <typename Protocols>
    void addAdoptedProperties(const std::string &owner, Protocols adopted,
                              const clang::ObjCContainerDecl &container);

    clang::ASTContext &context;
    Dialect dialect;
    std::set<Row> members, sends;
};

// While one of these lives, clang encodes a bit-field as it does for the GNU runtimes: with its
// offset and its type.
class WholeBitFields
{
  public:
    explicit WholeBitFields(const clang::ASTContext &context)
        : runtime(const_cast<clang::ObjCRuntime &>(context.getLangOpts().ObjCRuntime)),
          saved(runtime)
    {
        runtime.set(clang::ObjCRuntime::GNUstep, llvm::VersionTuple(2, 0));
    }
    WholeBitFields(const WholeBitFields &) = delete;
    WholeBitFields &operator=(const WholeBitFields &) = delete;
    ~WholeBitFields()
    {
        runtime = saved;
    }

  private:
    clang::ObjCRuntime &runtime, saved;
};

} // namespace objro
