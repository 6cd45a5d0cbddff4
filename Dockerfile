FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts && npm run build && npm prune --omit=dev --ignore-scripts && rm -rf .next/cache

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/next.config.ts ./
COPY --from=build /app/public public
COPY --from=build /app/models models
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/.next .next
COPY --from=build /app/prisma/migrations prisma/migrations
RUN mkdir /data /models && chown node:node /data /models && chmod +x dist/broadsheet.js && ln -s /app/dist/broadsheet.js /usr/local/bin/broadsheet

USER node
ENV BROADSHEET_HOST=0.0.0.0 BROADSHEET_DATA_DIR=/data BROADSHEET_MODEL_CACHE=/models
VOLUME ["/data", "/models"]
EXPOSE 3000
CMD ["broadsheet", "serve"]
