#import <Foundation/Foundation.h>

int main(void)
{
    @autoreleasepool {
        NSLog(@"Hello from %@", @[ @"Foundation" ].firstObject);
    }
}
