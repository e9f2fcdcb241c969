# From the project's root: docker build -f docker/Dockerfile -t grounded-decision .

FROM rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo install --locked --path cli --root /out

FROM debian:bookworm-slim
# curl is for the health check. Debian drops old versions, so a pin would break the build.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin grounded \
    && install --directory --owner 10001 /data
COPY --from=build /out/bin/grounded-decision /usr/local/bin/
USER 10001
ENV GROUNDED_LISTEN=0.0.0.0:8787 GROUNDED_STORE=/data
VOLUME /data
EXPOSE 8787
HEALTHCHECK --interval=30s --timeout=3s \
    CMD ["sh", "-c", "curl --fail --silent \"http://127.0.0.1:${GROUNDED_LISTEN##*:}/healthz\""]
ENTRYPOINT ["grounded-decision"]
CMD ["serve"]
