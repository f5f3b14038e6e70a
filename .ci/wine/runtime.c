/* What a Rust program or DLL expects to be linked in from Visual Studio's C runtime. */
#include <windows.h>

/* The linker sorts the parts of a section by the letters after the `$`. So each pair of markers
   below encloses what Rust puts into that section. */
#define PLACED(part) __attribute__((used, section(part)))

PLACED(".CRT$XCA") static const PROC before_constructors = NULL;
PLACED(".CRT$XCZ") static const PROC after_constructors = NULL;
PLACED(".CRT$XLA") static const PIMAGE_TLS_CALLBACK before_thread_callbacks = NULL;
PLACED(".CRT$XLZ") static const PIMAGE_TLS_CALLBACK after_thread_callbacks = NULL;
PLACED(".tls") static char before_thread_locals;
PLACED(".tls$ZZZ") static char after_thread_locals;

DWORD _tls_index;
const IMAGE_TLS_DIRECTORY _tls_used = {
    .StartAddressOfRawData = (ULONG_PTR)&before_thread_locals,
    .EndAddressOfRawData = (ULONG_PTR)&after_thread_locals,
    .AddressOfIndex = (ULONG_PTR)&_tls_index,
    .AddressOfCallBacks = (ULONG_PTR)(&before_thread_callbacks + 1),
};

/* The linker needs these two symbols, for floating point and for panics, but nothing reads them. */
int _fltused;
void *type_info_methods __asm__("\"??_7type_info@@6B@\"") = &_fltused;

/* Compilers call this before they use a large stack frame. mingw has it under another name. */
__asm__(".text\n.globl __chkstk\n__chkstk: jmp ___chkstk_ms");

void run_constructors(void) {
    /* Volatile, since C would assume that the loop cannot get from one variable to another. */
    const PROC *volatile next = &before_constructors;
    const PROC *volatile end = &after_constructors;
    while (++next != end) {
        if (*next) (*next)();
    }
}

BOOL WINAPI _DllMainCRTStartup(HINSTANCE library, DWORD event, void *reserved) {
    if (event == DLL_PROCESS_ATTACH) run_constructors();
    return TRUE;
}
