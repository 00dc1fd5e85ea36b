FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY tsconfig.json tsconfig.build.json ./
COPY src src
RUN npm run build && npm prune --omit=dev --ignore-scripts
# Tesseract's older models and its builds for browsers: 52 MB that is never loaded.
RUN rm -r node_modules/@tesseract.js-data/*/4.0.0 node_modules/tesseract.js-core/*.wasm.js

FROM node:24-slim
ENV NODE_ENV=production COD_DATA_DIR=/data COD_BIND=0.0.0.0 PORT=3000
WORKDIR /app
COPY package.json manifest.yml ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
# The link keeps COD_DATA_DIR=data, from a .env written for a checkout, on the volume.
RUN install -d -m 700 -o node -g node /data && ln -s /data data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["node", "dist/cli/main.js"]
CMD ["start"]
