openapi: 3.1.0
info:
  title: Linkwise
  version: "1"
  description: >
    Finds the phrases of a text that are worth a link, and what each one means. A request from
    another site's page, or with a foreign `Host`, gets 403. A body of more than 4 MiB gets 413.
    A server that others can reach answers 401 without its token, and 429 past its rate limit.
servers:
  - url: http://127.0.0.1:8573
security:
  - {}
  - token: []
paths:
  /api/v1/annotate:
    post:
      operationId: annotate
      tags: [Linking]
      summary: Find the links of one document
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/AnnotateRequest" }
            example: { text: Ships from South Korea wait at the Panama Canal. }
      responses:
        "200":
          description: Links in reading order. They never overlap.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/AnnotateReply" }
        default: { $ref: "#/components/responses/Error" }
  /api/v1/senses:
    post:
      operationId: senses
      tags: [Linking]
      summary: Rank the meanings of one phrase in its context
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SensesRequest" }
            example: { text: Mercury is the planet nearest the Sun., start: 0, end: 7 }
      responses:
        "200":
          description: Senses, best first. Empty for a phrase that the knowledge base lacks.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SensesReply" }
        default: { $ref: "#/components/responses/Error" }
  /api/v1/summary:
    get:
      operationId: summary
      tags: [Popups]
      summary: What a popup shows of a topic
      parameters:
        - $ref: "#/components/parameters/Title"
        - name: direct
          in: query
          description: The caller will ask Wikipedia itself. The server asks nobody, and fills `upstream`.
          schema: { type: boolean, default: false }
        - name: pictures
          in: query
          description: Ask Wikipedia for the picture even of a topic whose paragraph is stored.
          schema: { type: boolean, default: false }
        - $ref: "#/components/parameters/Wiki"
      responses:
        "200":
          description: The summary, or as much of it as is known.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Summary" }
        default: { $ref: "#/components/responses/Error" }
  /api/v1/picture:
    get:
      operationId: picture
      tags: [Popups]
      summary: The picture of a summary that has one
      description: The backend fetches it. While Wikipedia may not be asked, the reply is 429 with `Retry-After`.
      parameters:
        - $ref: "#/components/parameters/Title"
        - $ref: "#/components/parameters/Wiki"
      responses:
        "200":
          description: A PNG, JPEG, GIF or WebP image.
          content:
            image/*: {}
        default: { $ref: "#/components/responses/Error" }
  /api/v1/document:
    post:
      operationId: document
      tags: [Linking]
      summary: Link a text, HTML, Markdown or wikitext document, and write it out
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/DocumentRequest" }
            example:
              source: "# Ships\n\nThey wait at the *Panama Canal*.\n"
              format: markdown
              output: markdown
      responses:
        "200":
          description: The document's prose, the links to add to it, and the file that was asked for.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/DocumentReply" }
        default: { $ref: "#/components/responses/Error" }
  /api/v1/topics:
    post:
      operationId: topics
      tags: [Exploring]
      summary: Rank a document's main topics, and relate them
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/TopicsRequest" }
            example: { text: NASA sent Cassini past Jupiter to Saturn and its moon Titan. }
      responses:
        "200":
          description: The graph, in the format that was asked for.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/TopicGraph" }
            image/svg+xml: {}
            application/graphml+xml: {}
        default: { $ref: "#/components/responses/Error" }
  /api/v1/search:
    get:
      operationId: search
      tags: [Exploring]
      summary: The senses of a phrase, and the titles that start with it
      parameters:
        - name: phrase
          in: query
          required: true
          schema: { type: string, minLength: 1, maxLength: 255 }
          example: mercury
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Wiki"
      responses:
        "200":
          description: Either list may be empty.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SearchResult" }
        default: { $ref: "#/components/responses/Error" }
  /api/v1/topic:
    get:
      operationId: topic
      tags: [Exploring]
      summary: A topic's anchors, categories and related topics
      description: A redirect gives its target. An unknown title gets 404.
      parameters:
        - $ref: "#/components/parameters/Title"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Wiki"
      responses:
        "200":
          description: What the knowledge base holds of the topic.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/TopicProfile" }
        default: { $ref: "#/components/responses/Error" }
  /api/v1/compare:
    get:
      operationId: compare
      tags: [Exploring]
      summary: How two terms or topics relate
      description: Each term takes the sense that best fits the other, but `[[Apple]]` means only that article. An unknown one gets 404.
      parameters:
        - name: first
          in: query
          required: true
          schema: { type: string, minLength: 1, maxLength: 259 }
          example: jaguar
        - name: second
          in: query
          required: true
          schema: { type: string, minLength: 1, maxLength: 259 }
          example: tiger
        - name: as_titles
          in: query
          description: Take each as the title of an article, with no other sense.
          schema: { type: boolean, default: false }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Wiki"
      responses:
        "200":
          description: The two topics, and what they share.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Comparison" }
        default: { $ref: "#/components/responses/Error" }
  /api/v1/suggest:
    post:
      operationId: suggest
      tags: [Suggestions]
      summary: Suggest links for an article, best first
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SuggestRequest" }
            example: { text: "Ships from [[Japan]] wait at the Panama Canal.", format: wikitext, output: wikitext }
      responses:
        "200":
          description: Anchors, best first. They never overlap, and no two have the same first target.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SuggestReply" }
        default: { $ref: "#/components/responses/Error" }
  /api/v1/suggest/incoming:
    post:
      operationId: suggestIncoming
      tags: [Suggestions]
      summary: Find the articles that should link to a new or orphaned one
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/IncomingRequest" }
            example: { title: Cocoli Locks, text: "The Cocoli Locks lift ships of the Panama Canal towards Gatun Lake.", limit: 5 }
      responses:
        "200":
          description: Articles that do not link to it yet, best first.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/IncomingReply" }
        default: { $ref: "#/components/responses/Error" }
  /api/v1/feedback:
    post:
      operationId: addFeedback
      tags: [Feedback]
      summary: Keep a reader's verdict on one link, as titles and feature values
      description: >
        The text is not kept. Send all that was annotated, with the same `taste`, so that the
        features are those that made the link.
        These three operations answer 403 on a shared server, and to other sites' pages.
        An entry that is added without a key is seen only by `linkwise feedback`.
      parameters:
        - $ref: "#/components/parameters/Key"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/FeedbackRequest" }
            example: { text: Ships wait at the Panama Canal., start: 18, end: 30, title: Panama Canal, verdict: known }
      responses:
        "200":
          description: It is stored.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/FeedbackAdded" }
        default: { $ref: "#/components/responses/Error" }
    get:
      operationId: listFeedback
      tags: [Feedback]
      summary: List the feedback that was added with a key, oldest first
      parameters:
        - $ref: "#/components/parameters/Key"
      responses:
        "200":
          description: At most 2,000 entries.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/FeedbackList" }
        default: { $ref: "#/components/responses/Error" }
    delete:
      operationId: eraseFeedback
      tags: [Feedback]
      summary: Erase one entry, or all, of those that were added with a key
      parameters:
        - $ref: "#/components/parameters/Key"
        - name: id
          in: query
          description: Without it, all are erased. Any other parameter gets 400.
          schema: { type: integer, minimum: 1, maximum: 9223372036854775807 }
      responses:
        "200":
          description: How many were erased; 0 for an unknown id.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/FeedbackErased" }
        default: { $ref: "#/components/responses/Error" }
  /api/v1/health:
    get:
      operationId: health
      tags: [Server]
      summary: The version, and the knowledge bases in use
      responses:
        "200":
          description: The backend is ready.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Health" }
        default: { $ref: "#/components/responses/Error" }
  /api/v1/openapi.json:
    get:
      operationId: contract
      tags: [Server]
      summary: This description of the API
      responses:
        "200":
          description: An OpenAPI document.
          content:
            application/json: {}
        default: { $ref: "#/components/responses/Error" }
components:
  securitySchemes:
    token: { type: http, scheme: bearer, description: "`LINKWISE_TOKEN`, if the server has one." }
  parameters:
    Key:
      name: Linkwise-Key
      in: header
      description: A random secret that the caller makes once. Listing or erasing without one gets 400.
      schema: { type: string, pattern: "^[A-Za-z0-9_-]{32,128}$" }
    Limit:
      name: limit
      in: query
      description: The most entries of each list.
      schema: { type: integer, minimum: 1, maximum: 100, default: 20 }
    Wiki:
      name: wiki
      in: query
      schema: { $ref: "#/components/schemas/Wiki" }
    Title:
      name: title
      in: query
      required: true
      schema: { type: string, minLength: 1, maxLength: 255 }
      example: Panama Canal
  responses:
    Error:
      description: Any 4xx or 5xx status.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
  schemas:
    Wiki:
      description: >
        Which of the server's knowledge bases to use: a wiki's name, such as `enwiki`, or a language
        tag, such as `en-GB`. The default is the first. One that the server lacks gets 404.
      type: [string, "null"]
      maxLength: 64
    Offsets:
      description: The unit of `start` and `end`. JavaScript's strings count in `utf-16`.
      enum: [code-points, utf-16]
      default: code-points
    Taste:
      description: >
        What to link. `readers`: what a reader would want explained. `news`: what a news editor
        would link, well-known names included. `editors`: what the wiki's own editors would. A
        model that lacks a taste uses the next of these.
      enum: [readers, news, editors]
      default: news
    AnnotateRequest:
      type: object
      additionalProperties: false
      oneOf:
        - required: [text]
        - required: [blocks]
      properties:
        text: { type: string }
        blocks:
          description: The paragraphs of one document. They share a context; no link crosses two.
          type: array
          maxItems: 50000
          items: { type: string }
        offsets: { $ref: "#/components/schemas/Offsets" }
        wiki: { $ref: "#/components/schemas/Wiki" }
        taste: { $ref: "#/components/schemas/Taste" }
        density: { enum: [fewer, normal, more], default: normal }
        threshold:
          description: The lowest score to link. It overrides `density`.
          type: [number, "null"]
          minimum: 0
          maximum: 1
        every_mention:
          description: Link every good mention of a topic, not only the first.
          type: boolean
          default: false
        exclude:
          description: Titles never to link. Redirects are followed; unknown titles are ignored.
          type: array
          maxItems: 10000
          items: { type: string }
        explain:
          description: Add an `explanation` to each link. More than 20,000 links to explain get 400.
          type: boolean
          default: false
    AnnotateReply:
      type: object
      required: [links]
      properties:
        links:
          type: array
          items: { $ref: "#/components/schemas/Link" }
    Link:
      type: object
      required: [start, end, text, title, url, score]
      properties:
        block:
          description: Index into `blocks`, present when blocks were sent. Offsets count within it.
          type: integer
          minimum: 0
        start: { type: integer, minimum: 0 }
        end: { type: integer, minimum: 1 }
        text: { type: string }
        title: { type: string }
        url: { type: string }
        score:
          description: The chance that the topic is worth a link, in the taste that was asked for.
          type: number
          minimum: 0
          maximum: 1
        page_id:
          description: The wiki's id of the page, where the knowledge base has it. The starter has none.
          type: integer
        wikidata:
          description: Such as `Q42`, where the knowledge base has it.
          type: string
        explanation:
          type: object
          required: [senses, features]
          properties:
            senses:
              type: array
              items: { $ref: "#/components/schemas/Sense" }
            features:
              description: What the detector saw, by feature name.
              type: object
              additionalProperties: { type: number }
    SensesRequest:
      description: A span that is empty or not within `text` gets 400.
      type: object
      additionalProperties: false
      required: [text, start, end]
      properties:
        text: { type: string }
        start: { type: integer, minimum: 0 }
        end: { type: integer, minimum: 1 }
        describe:
          description: Add `description` and `related` to the first 8 senses. Nobody else is asked.
          type: boolean
          default: false
        offsets: { $ref: "#/components/schemas/Offsets" }
        wiki: { $ref: "#/components/schemas/Wiki" }
    SensesReply:
      type: object
      required: [senses]
      properties:
        senses:
          type: array
          items: { $ref: "#/components/schemas/Sense" }
    Sense:
      type: object
      required: [title, url, score, commonness, relatedness]
      properties:
        title: { type: string }
        url: { type: string }
        score: { type: number, minimum: 0, maximum: 1 }
        commonness: { type: number, minimum: 0, maximum: 1 }
        relatedness: { type: number, minimum: 0, maximum: 1 }
        description:
          description: With `describe`, the topic's short description, else its first sentence, else its leading category.
          type: [string, "null"]
        related:
          description: With `describe`, up to 3 related titles, where there is no `description`.
          type: array
          items: { type: string }
    Summary:
      type: object
      required: [title, url, source, extract, description, picture, reason, retry_after, upstream, categories, related]
      properties:
        title: { type: string }
        url: { type: string }
        source:
          description: >
            Where `extract` came from. `offline`: the wiki was not asked, or did not answer. `missing`: it has no
            such article. With those two, `extract` is null.
          enum: [knowledge-base, wikipedia, offline, missing]
        extract:
          description: The first paragraph, as plain text.
          type: [string, "null"]
        description: { type: [string, "null"] }
        picture:
          description: The size of what `/api/v1/picture` returns for this title.
          type: [object, "null"]
          required: [width, height]
          properties:
            width: { type: integer }
            height: { type: integer }
        reason:
          description: >
            Why `extract` is null. `offline`: `LINKWISE_OFFLINE` is 1. `private`: the wiki is not
            known to be Wikimedia's. `unreachable`: it gave no usable answer. `busy`: it may not be
            asked just now. `none`: it has no such article, or no text for it. `direct`: as requested.
          enum: [offline, private, unreachable, busy, none, direct, null]
        retry_after:
          description: With the reason `busy`, the seconds after which to ask again.
          type: [integer, "null"]
          minimum: 1
        upstream:
          description: >
            With `direct`, where to ask. It is null if the caller must ask nobody: when offline, for
            a private wiki, and for a stored paragraph without `pictures`.
          type: [object, "null"]
          required: [summary_url, picture_hosts]
          properties:
            summary_url: { type: string }
            picture_hosts:
              description: Fetch a thumbnail only if its address starts with one of these.
              type: array
              items: { type: string }
        categories:
          description: Filled where `extract` is null. The one that says what the topic is comes first.
          type: array
          items: { type: string }
        related:
          description: Filled where `extract` is null, with topics that several articles link to beside this one.
          type: array
          items:
            type: object
            required: [title, url]
            properties:
              title: { type: string }
              url: { type: string }
    DocumentRequest:
      type: object
      additionalProperties: false
      oneOf:
        - required: [source]
        - required: [bytes]
      properties:
        source:
          description: More than 200,000 marks of markup (tags, entities, brackets, line ends) get 413.
          type: string
        bytes:
          description: >
            A file, in base64. It is decoded by its byte-order mark, else by what an HTML page
            declares, else as UTF-8. One that cannot be gets 400.
          type: string
          contentEncoding: base64
        format: { enum: [text, html, markdown, wikitext], default: text }
        id:
          description: What `json` and `csv` output call the document, such as its file's name.
          type: string
          maxLength: 255
          default: "-"
        output:
          description: >
            Plain text can go out as any of these. Markup goes out as itself, `json` or `csv`, and
            gets 400 otherwise.
          enum: [html, markdown, wikitext, json, csv, null]
        offsets: { $ref: "#/components/schemas/Offsets" }
        wiki: { $ref: "#/components/schemas/Wiki" }
        taste: { $ref: "#/components/schemas/Taste" }
        density: { $ref: "#/components/schemas/AnnotateRequest/properties/density" }
        threshold: { $ref: "#/components/schemas/AnnotateRequest/properties/threshold" }
        every_mention: { $ref: "#/components/schemas/AnnotateRequest/properties/every_mention" }
        exclude: { $ref: "#/components/schemas/AnnotateRequest/properties/exclude" }
        explain: { $ref: "#/components/schemas/AnnotateRequest/properties/explain" }
    DocumentReply:
      type: object
      required: [blocks, links, output]
      properties:
        blocks:
          description: The prose, a paragraph each. Plain text is one block.
          type: array
          items: { type: string }
        links:
          description: Each counts within its block, in the unit of `offsets`.
          type: array
          items: { $ref: "#/components/schemas/Link" }
        output:
          description: The file, as `linkwise annotate` writes it. In `json` and `csv`, offsets count code points of the source.
          type: [string, "null"]
        output_bytes:
          description: >
            `output` in base64, if the request had `bytes` and an `output`. Markup keeps its
            encoding and byte-order mark; all else is UTF-8.
          type: string
          contentEncoding: base64
    TopicsRequest:
      type: object
      additionalProperties: false
      oneOf:
        - required: [text]
        - required: [blocks]
      properties:
        text: { type: string }
        blocks:
          description: The paragraphs of one document.
          type: array
          maxItems: 50000
          items: { type: string }
        limit: { type: integer, minimum: 1, maximum: 100, default: 20 }
        format: { enum: [json, svg, graphml], default: json }
        offsets: { $ref: "#/components/schemas/Offsets" }
        wiki: { $ref: "#/components/schemas/Wiki" }
    TopicGraph:
      type: object
      required: [topics, relations]
      properties:
        topics:
          description: The most central first.
          type: array
          items:
            $ref: "#/components/schemas/Article"
            required: [score, mentions, x, y]
            properties:
              score: { type: number, minimum: 0, maximum: 1, description: How central it is. }
              mentions: { type: integer, minimum: 1 }
              x: { type: number, minimum: 0, maximum: 1, description: Its place in the layout. }
              y: { type: number, minimum: 0, maximum: 1 }
        relations:
          type: array
          items:
            type: object
            required: [source, target, relatedness]
            properties:
              source: { type: integer, minimum: 0, description: A place in `topics`. }
              target: { type: integer, minimum: 0 }
              relatedness: { type: number, minimum: 0, maximum: 1 }
    SearchResult:
      type: object
      required: [phrase, link_probability, senses, completions]
      properties:
        phrase: { type: string }
        link_probability: { type: number, minimum: 0, maximum: 1 }
        senses:
          description: The commonest first.
          type: array
          items:
            $ref: "#/components/schemas/Article"
            required: [commonness, links]
            properties:
              commonness: { type: number, minimum: 0, maximum: 1 }
              links: { type: integer, minimum: 0, description: Articles that link the phrase to it. }
        completions:
          description: Titles that start with the phrase, in any case. The best known first.
          type: array
          items: { $ref: "#/components/schemas/Article" }
    TopicProfile:
      $ref: "#/components/schemas/Article"
      required: [in_links, categories, anchors, related]
      properties:
        in_links: { type: integer, minimum: 0 }
        categories: { type: array, items: { type: string } }
        anchors:
          description: The most used first.
          type: array
          items:
            type: object
            required: [text, links]
            properties:
              text: { type: string }
              links: { type: integer, minimum: 0 }
        related:
          description: The most related first.
          type: array
          items:
            $ref: "#/components/schemas/Article"
            required: [relatedness]
            properties:
              relatedness: { type: number, minimum: 0, maximum: 1 }
    Comparison:
      type: object
      required: [first, second, relatedness, shared_in_links, connections]
      properties:
        first: { $ref: "#/components/schemas/Article" }
        second: { $ref: "#/components/schemas/Article" }
        relatedness: { type: number, minimum: 0, maximum: 1 }
        shared_in_links: { type: integer, minimum: 0, description: Articles that link to both. }
        connections:
          description: Those of them that are most related to both.
          type: array
          items: { $ref: "#/components/schemas/Article" }
    Article:
      type: object
      required: [title, url]
      properties:
        title: { type: string }
        url: { type: string }
    SuggestRequest:
      description: With `format` or `output`, send `text`. HTML and Markdown have no `output`.
      type: object
      additionalProperties: false
      oneOf:
        - required: [text]
        - required: [blocks]
      properties:
        text: { type: string }
        blocks: { type: array, maxItems: 50000, items: { type: string } }
        format:
          description: What `text` is written in. Its own links are not suggested again. More than 200,000 marks of markup get 413.
          enum: [text, html, markdown, wikitext]
          default: text
        title:
          description: The article's own title, which is never suggested.
          type: [string, "null"]
          maxLength: 255
        exclude: { description: Titles never to suggest., type: array, maxItems: 10000, items: { type: string } }
        limit: { type: integer, minimum: 1, maximum: 50, default: 50 }
        threshold:
          description: The lowest score of an anchor. Without it, all are listed, and those from 0.5 are written into `output`.
          type: [number, "null"]
          minimum: 0
          maximum: 1
        taste:
          description: Whose links to imitate. The default is `editors` for wikitext or with a title, else `news`.
          enum: [readers, news, editors, null]
        output: { description: Also give the text with the links written in., enum: [wikitext, null] }
        offsets: { $ref: "#/components/schemas/Offsets" }
        wiki: { $ref: "#/components/schemas/Wiki" }
    SuggestReply:
      type: object
      required: [anchors]
      properties:
        anchors:
          type: array
          maxItems: 50
          items:
            type: object
            required: [start, end, text, score, targets]
            properties:
              block: { description: "Index into `blocks`, if they were sent.", type: integer, minimum: 0 }
              start: { description: "Counts `text` as sent, markup and all.", type: integer, minimum: 0 }
              end: { type: integer, minimum: 1 }
              text: { type: string }
              score: { description: That of its first target., type: number, minimum: 0, maximum: 1 }
              targets:
                type: array
                minItems: 1
                maxItems: 5
                items:
                  type: object
                  required: [title, url, score]
                  properties:
                    title: { type: string }
                    url: { type: string }
                    score: { type: number, minimum: 0, maximum: 1 }
        output: { description: Present if it was asked for., type: string }
    IncomingRequest:
      type: object
      additionalProperties: false
      required: [title]
      properties:
        title: { description: A blank or unprintable one gets 400., type: string, minLength: 1, maxLength: 255 }
        text:
          description: The article. If it is blank, what the knowledge base has under that title stands for it.
          type: string
        format: { description: "More than 200,000 marks of markup get 413.", enum: [text, html, markdown, wikitext], default: text }
        limit: { type: integer, minimum: 1, maximum: 250, default: 50 }
        threshold: { description: The lowest score to list., type: [number, "null"], minimum: 0, maximum: 1 }
        output: { description: Also give the list as wikitext., enum: [wikitext, null] }
        offsets: { $ref: "#/components/schemas/Offsets" }
        wiki: { $ref: "#/components/schemas/Wiki" }
    IncomingReply:
      type: object
      required: [sources]
      properties:
        sources:
          type: array
          maxItems: 250
          items:
            type: object
            required: [title, url, score, mention]
            properties:
              title: { type: string }
              url: { type: string }
              score: { type: number, minimum: 0, maximum: 1 }
              mention:
                description: Where it names the new article, if the text that is kept of it does.
                type: [object, "null"]
                required: [before, text, after]
                properties:
                  before: { type: string }
                  text: { type: string }
                  after: { type: string }
        output: { description: Present if it was asked for., type: string }
    FeedbackRequest:
      type: object
      additionalProperties: false
      required: [start, end, title, verdict]
      oneOf:
        - required: [text]
        - required: [blocks]
      properties:
        text: { type: string }
        blocks: { type: array, maxItems: 50000, items: { type: string } }
        block: { description: The block that start and end count in., type: integer, minimum: 0, default: 0 }
        start: { type: integer, minimum: 0 }
        end: { type: integer, minimum: 1 }
        offsets: { $ref: "#/components/schemas/Offsets" }
        wiki: { $ref: "#/components/schemas/Wiki" }
        title:
          description: The link's article. A title that the knowledge base lacks gets 400.
          type: string
          minLength: 1
          maxLength: 255
        taste: { $ref: "#/components/schemas/Taste" }
        verdict: { enum: [known, wrong] }
        correct_title:
          description: With the verdict wrong, the article that was meant.
          type: [string, "null"]
          minLength: 1
          maxLength: 255
    FeedbackAdded:
      type: object
      additionalProperties: false
      required: [id]
      properties:
        id: { type: integer }
    FeedbackList:
      type: object
      additionalProperties: false
      required: [feedback]
      properties:
        feedback:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [id, wiki, title, verdict, correct_title]
            properties:
              id: { type: integer }
              wiki: { type: string }
              title: { type: string }
              verdict: { enum: [known, wrong] }
              correct_title: { type: [string, "null"] }
    FeedbackErased:
      type: object
      additionalProperties: false
      required: [erased]
      properties:
        erased: { type: integer }
    Health:
      type: object
      required: [version, knowledge_base, knowledge_bases]
      properties:
        version: { type: string }
        knowledge_base:
          description: The default one.
          $ref: "#/components/schemas/KnowledgeBase"
        knowledge_bases:
          type: array
          items: { $ref: "#/components/schemas/KnowledgeBase" }
    KnowledgeBase:
      type: object
      required: [wiki, name, language, article_url, date, names_until, articles, topics, anchors, thresholds, tastes]
      properties:
        wiki: { type: string, examples: [enwiki] }
        name: { type: string, examples: [Wikipedia] }
        language: { type: string, examples: [en] }
        article_url:
          description: Every link's address starts with this.
          type: string
          examples: ["https://en.wikipedia.org/wiki/"]
        date:
          description: The day of the newest revision in the dump.
          type: string
        names_until:
          description: The last day whose news it knows, as YYYY-MM-DD. `linkwise update` moves it on.
          type: string
        articles: { type: integer }
        topics: { type: integer }
        anchors: { type: integer }
        thresholds:
          description: The lowest score that each `density` links, in the `news` taste.
          type: object
          additionalProperties: { type: number }
        tastes:
          description: The same for each taste, by its name.
          type: object
          additionalProperties: { type: object, additionalProperties: { type: number } }
    Error:
      type: object
      required: [error]
      properties:
        error:
          type: object
          required: [code, message]
          properties:
            code: { type: string }
            message: { type: string }
