#include "server/cli/command.h"

#include "api/release.h"
#include "server/cli/help.h"
#include "server/http/daemon.h"
#include "server/keys.h"
#include "server/runtime.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>

static sigset_t stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    return signals;
}

/* A second signal cuts the grace time short. */
static bool signalled_again(void) {
    enum { PAUSE_MILLISECONDS = 5 };
    poll(NULL, 0, PAUSE_MILLISECONDS);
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

/* They work, and may be all that an operator has, so they are not refused. */
static void warn_of_weak_secrets(const struct http_server *server) {
    const struct catalog *catalog = server->catalog;
    if (server->keys && keys_weak_line(server->keys))
        fprintf(stderr, "worldseed: %s:%zu: a key of fewer than %d characters can be guessed\n",
                server->settings->api_keys, keys_weak_line(server->keys), KEYS_SAFE_LENGTH);
    for (size_t i = 0; i < catalog->count; i++)
        for (const struct preset *preset = catalog->entries[i].presets; preset;
             preset = preset->next)
            if (preset->weak_secret && catalog_is_newest(catalog, &catalog->entries[i]))
                fprintf(stderr,
                        "worldseed: the secret preset %s/%s has a seed short enough to be found by "
                        "trying; `openssl rand -hex 16` makes a good one\n",
                        preset->generator->name, preset->name);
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
    const sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGINT, SIG_DFL); /* a shell starts a background job with it ignored */
    signal(SIGPIPE, SIG_IGN);
    struct job_host *host = runtime_create_host(job, settings, 0); /* the lanes have the workers */
    struct http_server *server = daemon_start(job, settings, catalog, host);
    fprintf(stderr, "worldseed " WORLDSEED_RELEASE " listening on http://%s\n", server->address);
    warn_of_weak_secrets(server);

    int received;
    sigwait(&signals, &received);
    fprintf(stderr, "worldseed stopping\n");
    daemon_stop(server, signalled_again);
}
