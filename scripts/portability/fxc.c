// Compiles HLSL files with FXC as wgpu does, and prints each one's time.
// Usage: fxc DLL SECONDS FILE...   A file is named `Stage,entry,...hlsl`. It fails if any is refused or takes longer.

#include <d3dcompiler.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char source[1 << 22];

static const char *profile_of(const char *stage) {
    if (strcmp(stage, "Compute") == 0) return "cs_5_1";
    return strcmp(stage, "Vertex") == 0 ? "vs_5_1" : "ps_5_1";
}

static BOOL passes(pD3DCompile compile, const char *name, double limit) {
    char stage[16], entry[64];
    FILE *file = fopen(name, "rb");
    if (!file || sscanf(name, "%15[^,],%63[^,.]", stage, entry) != 2) {
        printf("UNREAD %s\n", name);
        return FALSE;
    }
    size_t length = fread(source, 1, sizeof source, file);
    fclose(file);

    ID3DBlob *code = NULL, *messages = NULL;
    ULONGLONG started = GetTickCount64();
    HRESULT result = compile(source, length, name, NULL, NULL, entry, profile_of(stage), D3DCOMPILE_ENABLE_STRICTNESS,
                             0, &code, &messages);
    double seconds = (GetTickCount64() - started) / 1000.0;
    printf("%.2f s %s %s\n", seconds, FAILED(result) ? "REFUSED" : seconds < limit ? "ok" : "SLOW", name);
    if (FAILED(result) && messages) puts(messages->lpVtbl->GetBufferPointer(messages));
    fflush(stdout);
    return SUCCEEDED(result) && seconds < limit;
}

int main(int count, char **arguments) {
    HMODULE library = count > 3 ? LoadLibraryA(arguments[1]) : NULL;
    if (!library) {
        puts("usage: fxc DLL SECONDS FILE...");
        return 2;
    }
    pD3DCompile compile = (pD3DCompile)(void *)GetProcAddress(library, "D3DCompile");
    int failures = 0;
    for (int index = 3; index < count; index++) failures += !passes(compile, arguments[index], atof(arguments[2]));
    return failures > 0;
}
