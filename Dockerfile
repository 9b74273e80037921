FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fontconfig fonts-dejavu-core fonts-liberation \
        tesseract-ocr tesseract-ocr-spa tesseract-ocr-por \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.txt /src/
RUN pip install --no-cache-dir --no-deps --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src \
    && useradd --create-home --uid 1000 quotient \
    && install -d -m 700 -o quotient -g quotient /data

USER quotient
WORKDIR /home/quotient
ENV QUOTIENT_DATA_DIR=/data QUOTIENT_HOST=0.0.0.0 PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["quotient", "start"]
