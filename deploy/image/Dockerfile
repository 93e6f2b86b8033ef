# One image for each service. From the top of the checkout:
#   docker build -f deploy/image/Dockerfile --build-arg SERVICE=export-worker -t sluice/export-worker:0.1.0 .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B -q -Dquick -DskipTests -pl task-registry,api-gateway,export-worker -am package

FROM eclipse-temurin:17-jre
ARG SERVICE
RUN useradd --uid 10001 --user-group --no-create-home sluice && install -d -o sluice -g sluice -m 700 /scratch
COPY --chmod=755 deploy/image/is-ready /usr/local/bin/
COPY --from=build --chmod=644 /build/$SERVICE/target/$SERVICE.jar /opt/sluice.jar
USER 10001:10001
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-XX:+UseTransparentHugePages", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/sluice.jar"]
