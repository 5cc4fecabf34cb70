// The commands of `objro`. Each takes its own name as argv[0] and returns the exit status.
#pragma once

int command_pack(int argc, char **argv);
int command_dump(int argc, char **argv);
int command_verify(int argc, char **argv);
int command_stat(int argc, char **argv);
int command_run(int argc, char **argv);
int command_layout(int argc, char **argv);
int command_demangle(int argc, char **argv);
