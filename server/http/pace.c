#include "server/http/pace.h"

#include "server/clock.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/socket.h>

bool pace_is_too_slow(struct pace *pace, int socket, uint64_t now, uint64_t patience) {
    struct tcp_info info = {0};
    getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    if (info.tcpi_notsent_bytes == 0) {
        *pace = (struct pace){0};
        return false;
    }
    const double least = PACE_LEAST_BYTES_A_SECOND * clock_to_seconds(patience);
    if (pace->start == 0 || (double)(info.tcpi_bytes_acked - pace->bytes_taken_before) >= least)
        *pace = (struct pace){now, info.tcpi_bytes_acked};
    return now >= pace->start + patience;
}
