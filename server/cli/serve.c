#include "server/cli/command.h"

#include "api/release.h"
#include "server/cli/help.h"
#include "server/cli/warnings.h"
#include "server/http/daemon.h"
#include "server/runtime.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static sigset_t awaited_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGHUP);
    return signals;
}

/* A second signal cuts the grace time short. */
static bool signalled_again(void) {
    sigset_t pending;
    return sigpending(&pending) == 0 &&
           (sigismember(&pending, SIGTERM) || sigismember(&pending, SIGINT));
}

static void print_help(struct job *job) {
    struct buffer *out = buffer_create(job);
    buffer_append_text(out, "usage: worldseed serve [FLAGS]\n\n"
                            "Each flag is also a variable: --cache-mb is WORLDSEED_CACHE_MB.\n\n");
    help_write_parameters(out, HELP_TERMINAL, &settings_of_serve, UINT64_MAX);
    help_print(out);
}

static void reread_keys(struct job *job, void *context) {
    struct http_server *server = context;
    if (!server->keys)
        job_fail(job, FAILURE_INVALID, NULL, "there is no --api-keys to read again");
    server->keys = keys_read(job, server->settings->api_keys);
    fprintf(stderr, "worldseed: the keys were read again\n");
    warn_of_weak_keys(server->settings, server->keys);
}

/* A SIGHUP asks for the keys to be read again, unless it is the terminal that has gone. */
static void await_stop(struct job *job, struct http_server *server, const sigset_t *signals) {
    const bool had_terminal = isatty(STDERR_FILENO);
    int received;
    while (sigwait(signals, &received) == 0 && received == SIGHUP &&
           (!had_terminal || isatty(STDERR_FILENO)))
        if (!job_try(job, reread_keys, server))
            fprintf(stderr, "worldseed: SIGHUP changed nothing: %s\n", job->failure.detail);
}

void command_serve(struct job *job, struct command_line line) {
    if (command_line_take_switch(job, &line, "help")) {
        print_help(job);
        return;
    }
    command_line_limit_words(job, &line, 0);
    struct settings *settings = JOB_NEW(job, struct settings);
    const struct value unknown = settings_read(job, &settings_of_serve, &line.flags, settings);
    help_refuse_flags(job, &unknown, &settings_of_serve, (const char *const[]){"--help", NULL});
    const struct catalog *catalog = runtime_load_catalog(job, settings);

    /* Blocked before any thread starts, so that only this one takes them. */
    const sigset_t signals = awaited_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGINT, SIG_DFL); /* a shell starts a background job with it ignored */
    signal(SIGPIPE, SIG_IGN);
    struct job_host *host = runtime_create_host(job, settings, 0); /* the lanes have the workers */
    struct http_server *server = daemon_start(job, settings, catalog, host);
    fprintf(stderr, "worldseed " WORLDSEED_RELEASE " listening on http://%s\n", server->address);
    warn_of_unknown_variables(job);
    warn_of_weak_keys(settings, server->keys);
    warn_of_weak_seeds(catalog);

    await_stop(job, server, &signals);
    fprintf(stderr, "worldseed stopping\n");
    daemon_stop(server, signalled_again);
}
