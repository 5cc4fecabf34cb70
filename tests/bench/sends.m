// Sends that vary, and the floor for sends: the same methods called with no look-up at all.
#include "bench.h"

// clang-format off
#define STEP(n) - (long)step##n { return n; }
#define SEND_STEP(n) [stepper step##n];
#define KIND(n) \
    @interface Kind##n : Root @end \
    @implementation Kind##n - (long)work { return n; } @end
#define MAKE_KIND(n) [[Kind##n alloc] init],
// clang-format on

@interface Stepper : Root
@end

@implementation Stepper
SIXTEEN(STEP)
@end

SIXTEEN(KIND)

typedef long (*work_t)(id, SEL);

static Root *volatile nobody;

int main(void)
{
    Stepper *stepper = [[Stepper alloc] init];
    Root *objects[] = {SIXTEEN(MAKE_KIND)};
    SEL work = @selector(work);
    work_t methods[16];
    for (int k = 0; k < 16; k++) {
        methods[k] = (work_t)class_getMethodImplementation(object_getClass(objects[k]), work);
        EXPECT([objects[k] work] == k && methods[k](objects[k], work) == k);
    }
    STEADY("sixteen sends in a row", SIXTEEN(SEND_STEP));
    STEADY("send to nil", [nobody work]);
    STEADY("send to one class", [objects[0] work]);
    STEADY("floor: call that method through a pointer", methods[0](objects[0], work));
    STEADY("send to 16 classes in turn", [objects[i % 16] work]);
    STEADY("floor: call those methods through pointers", methods[i % 16](objects[i % 16], work));
    return 0;
}
