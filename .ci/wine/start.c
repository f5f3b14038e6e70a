/* Where a program starts. It is apart from runtime.c, since a DLL has no `main`. */
#include <stdlib.h>

void run_constructors(void);
int main(int count, char **arguments);

void mainCRTStartup(void) {
    run_constructors();
    /* Rust asks Windows for the arguments itself. */
    exit(main(0, NULL));
}
