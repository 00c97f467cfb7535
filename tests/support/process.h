/* Running the real program. $WORLDSEED names it, also in the shell commands given here. */
#pragma once

#include <stddef.h>
#include <stdio.h>
#include <sys/types.h>

struct server {
    pid_t pid;
    int port;
    FILE *errors;
};

/* Runs a shell command that is killed if we die. Its standard error can be read from `errors`. */
struct server process_start(const char *command);

/* Starts `worldseed serve` on a free port of loopback, and waits until it listens. */
struct server server_start(const char *flags);

/* The same, after a prefix of the shell command: variables, or a program such as taskset. */
struct server server_start_under(const char *prefix, const char *flags);

/* Both return the exit status. Whatever else it wrote to standard error is passed on. */
int server_wait(struct server server);
int server_stop(struct server server);

/* A line of /proc/PID/status, such as VmRSS, in megabytes. */
double server_memory(struct server server, const char *field);

struct output {
    int status;
    char *text;
    size_t size;
};

/* Runs a shell command to its end, and collects its standard output. */
struct output shell(const char *command);

/* A new folder, which is removed when the process ends. */
const char *temporary_folder(void);
void write_file(const char *path, const void *bytes, size_t size);
