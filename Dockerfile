# Any Debian-like image with Python 3.11 or later and its venv module will do.
ARG BASE_IMAGE=python:3.13-slim

FROM ${BASE_IMAGE} AS build
COPY . /source
RUN python3 -m venv /opt/foursquare \
    && /opt/foursquare/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]"

FROM ${BASE_IMAGE}
COPY --from=build /opt/foursquare /opt/foursquare
# A named volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 --no-create-home foursquare && install -d -o foursquare -g foursquare /data
ENV PATH=/opt/foursquare/bin:$PATH \
    IN_FOURSQUARE_IMAGE=1
USER 10001
# The database is made here. The bot refuses to start unless this is a volume, or PostgreSQL is named.
WORKDIR /data
ENTRYPOINT ["foursquare"]
CMD ["run"]
