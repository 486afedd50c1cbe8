# The team image. It joins a server, plays built-in matches and trains; docs/competition.md has more.
#     docker build -t regista .
#     docker run --rm regista team --host SERVER --port 6000

FROM python:3.11-slim-bookworm AS build
ARG EXTRAS=""
WORKDIR /source
COPY . .
RUN python -m venv /opt/regista \
    && /opt/regista/bin/pip install --no-cache-dir --constraint constraints.txt ".${EXTRAS:+[$EXTRAS]}"

FROM python:3.11-slim-bookworm
COPY --from=build /opt/regista /opt/regista
# Machine code for any x86-64 CPU, since the image may run far from where it was built.
ENV PATH=/opt/regista/bin:$PATH \
    NUMBA_CPU_NAME=generic \
    NUMBA_CACHE_DIR=/var/cache/regista
WORKDIR /work
# numba loads only from a folder that it can write to, and `docker run --user` may name anybody.
RUN regista match --right teacher --option server::half_time=1 --jobs 1 --out /tmp/first \
    && python -c "import regista as r; \
from regista.agents.client import coach, player; \
team = r.Team(r.load_team_file()); player.compile_player(team); coach.compile_coach(team)" \
    && rm -r /tmp/first \
    && chmod -R a+rwX /var/cache/regista \
    && useradd --create-home --uid 1000 regista \
    && chown regista /work
USER 1000
ENTRYPOINT ["regista"]
CMD ["--help"]
