#include "tests/support/process.h"

#include "tests/support/require.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

struct server process_start(const char *command) {
    int ends[2];
    REQUIRE(pipe2(ends, O_CLOEXEC) == 0);
    const pid_t pid = fork();
    REQUIRE(pid >= 0);
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        unsetenv("WORLDSEED_BRIEF_TESTS"); /* the server would warn of these */
        unsetenv("WORLDSEED_LONG_TESTS");
        dup2(ends[1], STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    return (struct server){.pid = pid, .errors = fdopen(ends[0], "r")};
}

struct server server_start_under(const char *prefix, const char *flags) {
    struct server server =
        process_start(format("exec env %s \"$WORLDSEED\" serve --port 0 %s", prefix, flags));
    char line[512] = "";
    if (!fgets(line, sizeof line, server.errors) || !strstr(line, "listening on"))
        fprintf(stderr, "the server did not start: %s\n", line);
    REQUIRE(strstr(line, "listening on"));
    server.port = (int)strtol(strrchr(line, ':') + 1, NULL, 10);
    return server;
}

struct server server_start(const char *flags) {
    return server_start_under("", flags);
}

static int exit_status(int status) {
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int server_wait(struct server server) {
    char line[512];
    while (fgets(line, sizeof line, server.errors))
        if (!strstr(line, "stopping"))
            fputs(line, stderr);
    fclose(server.errors);
    int status;
    REQUIRE(waitpid(server.pid, &status, 0) == server.pid);
    return exit_status(status);
}

int server_stop(struct server server) {
    kill(server.pid, SIGTERM);
    return server_wait(server);
}

double server_memory(struct server server, const char *field) {
    const char *line = strstr(shell(format("cat /proc/%d/status", (int)server.pid)).text, field);
    REQUIRE(line);
    return strtod(line + strlen(field) + 1, NULL) / 1024;
}

struct output shell(const char *command) {
    struct output output = {0};
    FILE *pipe = popen(command, "r"), *collected = open_memstream(&output.text, &output.size);
    REQUIRE(pipe && collected);
    char block[4096];
    for (size_t size = 1; size > 0 && !feof(pipe) && !ferror(pipe);) {
        size = fread(block, 1, sizeof block, pipe);
        fwrite(block, 1, size, collected);
    }
    fclose(collected);
    remember(output.text);
    output.status = exit_status(pclose(pipe));
    return output;
}

static char folder[] = "/tmp/worldseed-test-XXXXXX";

static void remove_folder(void) {
    shell(format("rm -rf '%s'", folder));
}

const char *temporary_folder(void) {
    if (strstr(folder, "XXXXXX")) {
        REQUIRE(mkdtemp(folder) && chmod(folder, 0755) == 0);
        atexit(remove_folder);
    }
    return folder;
}

void write_file(const char *path, const void *bytes, size_t size) {
    REQUIRE(shell(format("mkdir -p \"$(dirname '%s')\"", path)).status == 0);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}
