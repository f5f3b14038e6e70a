/* The entry point of a program. It is not in runtime.c, since DLLs link that and have no `main`. */
#include <stdlib.h>

void run_constructors(void);
int main(int count, char **arguments);

void mainCRTStartup(void) {
    run_constructors();
    /* Rust asks Windows for the arguments itself. */
    exit(main(0, NULL));
}
