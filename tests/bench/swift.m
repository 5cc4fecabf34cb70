// The life of a Swift object, beside that of an NSObject in the same run.
#include "bench.h"
#include "main-Swift.h"

@interface Sized : NSObject {
    long words[5]; // as large as a Person
}
@end
@implementation Sized
@end

int main(void)
{
    const Metadata *person = Person_metadata();
    STEADY("Swift: an NSObject comes and goes, to compare", [[[NSObject alloc] init] release]);
    STEADY("Swift: one of 48 bytes comes and goes, to compare", [[[Sized alloc] init] release]);
    STEADY("Swift: Person() and swift_release", swift_release((HeapObject *)Person_new()));
    STEADY("Swift: a Person comes and goes by messages", [[[Person alloc] init] release]);
    STEADY("Swift: swift_retain and swift_release",
           swift_release(swift_retain((HeapObject *)main_t)));
    EXPECT(swift_retainCount((HeapObject *)main_t) == 1 && (const void *)[main_t class] == person);
}
