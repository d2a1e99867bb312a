#include "app/cli/program.h"

int main(int argc, char** argv) { return iklab::run_program(argc, argv); }
